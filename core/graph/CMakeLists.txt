lockscope_layer(graph USES model PRIVATE PkgConfig::Graphviz)
