find_package(Qt6 REQUIRED COMPONENTS Concurrent)
lockscope_ui_layer(ui_connect USES connect ui_widgets PRIVATE Qt6::Concurrent)
# GCC 12 takes the reference counting inside std::stop_token for a use after free.
target_compile_options(ui_connect PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-use-after-free>)
