lockscope_layer(changes USES scan)
