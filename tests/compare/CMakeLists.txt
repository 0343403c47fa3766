lockscope_tests(USES compare)
