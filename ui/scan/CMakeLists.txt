lockscope_ui_layer(ui_scan GLUE USES ui_state scan graph)
