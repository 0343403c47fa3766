lockscope_ui_layer(ui_advice USES ui_state verify explore reproduce incidents)
