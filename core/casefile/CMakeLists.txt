lockscope_layer(casefile USES store verify reproduce masking PRIVATE nlohmann_json::nlohmann_json)
