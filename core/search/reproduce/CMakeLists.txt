lockscope_layer(reproduce GLUE USES replay builder advice)
