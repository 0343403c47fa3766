lockscope_tests(USES attach nlohmann_json::nlohmann_json Qt6::Core)
add_dependencies(test_attach lockscope)
