lockscope_layer(scan USES load reproduce verify PRIVATE Qt6::Network)
