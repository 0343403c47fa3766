lockscope_tests(USES explore)
