lockscope_ui_layer(ui_incidents GLUE USES ui_state)
