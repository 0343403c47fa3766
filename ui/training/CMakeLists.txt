lockscope_ui_layer(ui_training GLUE USES ui_state compare)
