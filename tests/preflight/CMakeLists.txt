lockscope_tests(USES preflight nlohmann_json::nlohmann_json Qt6::Core)
add_dependencies(test_preflight lockscope)
