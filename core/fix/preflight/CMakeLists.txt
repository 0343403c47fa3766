lockscope_layer(preflight GLUE USES schema advice)
