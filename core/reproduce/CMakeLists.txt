lockscope_layer(reproduce USES replay load)
