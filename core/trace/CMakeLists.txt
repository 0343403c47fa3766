lockscope_layer(trace USES report)
