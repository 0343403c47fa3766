lockscope_tests(USES capture verify resources nlohmann_json::nlohmann_json Qt6::Core)
add_dependencies(test_stock lockscope)
