lockscope_tests(USES outline incidents)
