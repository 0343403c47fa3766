lockscope_tests(USES reproduce incidents)
