lockscope_layer(reproduce USES replay builder advice)
