lockscope_layer(load USES replay schema advice)
