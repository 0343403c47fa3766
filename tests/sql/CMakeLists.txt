lockscope_tests(USES sql)
