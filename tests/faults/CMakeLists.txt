lockscope_tests(USES verify reproduce incidents compare capture nlohmann_json::nlohmann_json Qt6::Core)
add_dependencies(test_faults lockscope)
