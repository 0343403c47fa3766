lockscope_ui_layer(ui_training USES ui_state compare)
