lockscope_layer(casefile USES incidents verify changes PRIVATE nlohmann_json::nlohmann_json)
