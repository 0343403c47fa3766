lockscope_ui_layer(ui_attach GLUE USES ui_connect attach)
