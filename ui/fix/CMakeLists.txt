lockscope_ui_layer(ui_fix USES ui_views verify explore reproduce incidents)
