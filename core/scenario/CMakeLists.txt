lockscope_layer(scenario USES sql)
