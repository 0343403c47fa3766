lockscope_layer(schema USES server trace)
