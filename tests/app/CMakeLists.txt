lockscope_tests(USES incidents nlohmann_json::nlohmann_json Qt6::Core)
add_dependencies(test_app lockscope)
