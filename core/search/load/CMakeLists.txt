lockscope_layer(load USES schema advice)
