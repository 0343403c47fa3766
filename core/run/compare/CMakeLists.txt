lockscope_layer(compare GLUE USES replay)
