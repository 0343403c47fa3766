lockscope_ui_layer(ui_preflight USES ui_views ui_connect preflight)
