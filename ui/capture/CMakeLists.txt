lockscope_ui_layer(ui_capture USES ui_state capture PRIVATE Qt6::Charts)
