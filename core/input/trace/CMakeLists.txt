lockscope_layer(trace USES report PRIVATE ZLIB::ZLIB Qt6::Core OPTIMISE -O3)
