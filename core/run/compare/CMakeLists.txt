lockscope_layer(compare USES replay)
