lockscope_tests(USES reproduce capture verify Qt6::Core)
add_dependencies(test_capture lockscope)
