lockscope_tests(USES store nlohmann_json::nlohmann_json)
