lockscope_tests(USES verify load)
