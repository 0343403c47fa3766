lockscope_tests(USES reproduce)
