lockscope_tests(USES trace nlohmann_json::nlohmann_json)
