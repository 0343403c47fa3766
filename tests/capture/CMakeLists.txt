lockscope_tests(USES capture verify Qt6::Core)
