lockscope_layer(sql USES model)
