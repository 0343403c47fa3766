lockscope_layer(replay USES server)
