lockscope_tests(USES ddl)
