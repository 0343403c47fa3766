lockscope_layer(casefile GLUE USES incidents verify changes capture PRIVATE nlohmann_json::nlohmann_json)
