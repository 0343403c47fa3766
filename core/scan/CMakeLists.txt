find_package(Qt6 REQUIRED COMPONENTS Network)
lockscope_layer(scan USES builder schema verify PRIVATE Qt6::Network)
