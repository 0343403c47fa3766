lockscope_tests(USES capture Qt6::Core)
