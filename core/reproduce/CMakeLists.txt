lockscope_layer(reproduce USES replay advice)
