lockscope_ui_layer(ui_window USES ui_views ui_advice ui_editor ui_training ui_connect ui_capture incidents)
