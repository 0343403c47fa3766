lockscope_tests(USES orm_scenarios verify incidents)
