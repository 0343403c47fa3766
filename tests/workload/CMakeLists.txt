lockscope_tests(USES casefile nlohmann_json::nlohmann_json Qt6::Core)
add_dependencies(test_workload lockscope)
