lockscope_ui_layer(ui_views USES ui_state incidents)
