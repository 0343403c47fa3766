find_package(Qt6 REQUIRED COMPONENTS Concurrent)
lockscope_ui_layer(ui_connect USES connect ui_widgets PRIVATE Qt6::Concurrent)
