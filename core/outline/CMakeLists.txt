lockscope_layer(outline USES sql advice)
