lockscope_ui_layer(ui_incidents USES ui_state)
