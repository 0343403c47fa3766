lockscope_layer(casefile USES incidents verify changes capture PRIVATE nlohmann_json::nlohmann_json)
