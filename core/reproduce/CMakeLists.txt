lockscope_layer(reproduce USES replay builder incidents)
