lockscope_layer(verify USES explore advice builder)
