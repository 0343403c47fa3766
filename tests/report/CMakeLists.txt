lockscope_tests(USES report)
