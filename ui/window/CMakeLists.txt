lockscope_ui_layer(ui_window GLUE USES ui_incidents ui_debug ui_fix ui_connect ui_capture ui_scan ui_preflight ui_attach incidents)
