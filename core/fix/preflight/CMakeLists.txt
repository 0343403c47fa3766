lockscope_layer(preflight USES schema advice)
