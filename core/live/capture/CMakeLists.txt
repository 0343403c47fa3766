lockscope_layer(capture USES builder store)
