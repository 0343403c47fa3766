lockscope_tests(USES graph)
