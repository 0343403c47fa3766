lockscope_layer(trace USES report PRIVATE ZLIB::ZLIB Qt6::Core)
target_compile_options(trace PRIVATE $<$<CONFIG:Release>:-O3 -fno-semantic-interposition>)
