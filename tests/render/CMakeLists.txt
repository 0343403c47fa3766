lockscope_tests(USES Qt6::Gui)
add_dependencies(test_render lockscope)
