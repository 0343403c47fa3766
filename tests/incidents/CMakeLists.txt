lockscope_tests(USES incidents builder ZLIB::ZLIB nlohmann_json::nlohmann_json)
