lockscope_ui_layer(ui_capture USES ui_state capture reproduce incidents PRIVATE Qt6::Charts)
