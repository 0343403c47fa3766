lockscope_layer(reproduce USES replay incidents)
