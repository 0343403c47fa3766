lockscope_layer(attach USES scan store PRIVATE Qt6::Network)
