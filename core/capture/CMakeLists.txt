lockscope_layer(capture USES server store)
