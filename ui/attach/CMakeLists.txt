lockscope_ui_layer(ui_attach USES ui_connect attach)
