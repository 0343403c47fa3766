lockscope_tests(USES replay nlohmann_json::nlohmann_json)
