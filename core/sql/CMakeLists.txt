lockscope_layer(sql USES model OPTIMISE -O2)
