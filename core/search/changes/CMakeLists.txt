lockscope_layer(changes GLUE USES scan)
