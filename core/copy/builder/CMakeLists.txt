lockscope_layer(builder USES schema)
