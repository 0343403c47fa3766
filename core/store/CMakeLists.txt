lockscope_layer(store USES report PRIVATE Qt6::Sql nlohmann_json::nlohmann_json)
