lockscope_layer(casefile USES store verify PRIVATE nlohmann_json::nlohmann_json)
