find_package(Qt6 REQUIRED COMPONENTS Network)
lockscope_layer(scan USES load reproduce verify PRIVATE Qt6::Network)
