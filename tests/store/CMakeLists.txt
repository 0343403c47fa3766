lockscope_tests(USES store)
