lockscope_ui_layer(ui_debug USES ui_views ui_editor ui_training)
