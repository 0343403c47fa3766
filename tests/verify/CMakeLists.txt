lockscope_tests(USES verify incidents)
