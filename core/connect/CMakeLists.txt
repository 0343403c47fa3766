lockscope_layer(connect USES server)
