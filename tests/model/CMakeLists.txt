lockscope_tests(USES model)
