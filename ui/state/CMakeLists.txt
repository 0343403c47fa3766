lockscope_ui_layer(ui_state USES ui_widgets replay)
