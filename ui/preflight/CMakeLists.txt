lockscope_ui_layer(ui_preflight GLUE USES ui_views ui_connect preflight)
