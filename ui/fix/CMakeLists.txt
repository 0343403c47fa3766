lockscope_ui_layer(ui_fix GLUE USES ui_views verify explore reproduce incidents)
