lockscope_layer(explore USES replay)
