lockscope_layer(outline USES sql advice trace builder)
