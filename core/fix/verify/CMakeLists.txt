lockscope_layer(verify GLUE USES explore advice builder)
