lockscope_tests(USES reproduce incidents capture verify Qt6::Core PkgConfig::MariaDb nlohmann_json::nlohmann_json)
add_dependencies(test_capture lockscope)
