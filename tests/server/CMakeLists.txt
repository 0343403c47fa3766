lockscope_tests(USES server)
