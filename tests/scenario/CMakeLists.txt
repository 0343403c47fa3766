lockscope_tests(USES scenario)
