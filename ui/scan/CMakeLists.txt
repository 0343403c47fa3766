lockscope_ui_layer(ui_scan USES ui_state scan graph)
