lockscope_layer(casefile USES store verify reproduce scan masking PRIVATE nlohmann_json::nlohmann_json)
