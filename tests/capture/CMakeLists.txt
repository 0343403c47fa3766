lockscope_tests(USES capture verify Qt6::Core)
add_dependencies(test_capture lockscope)
