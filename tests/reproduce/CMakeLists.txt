lockscope_tests(USES casefile)
