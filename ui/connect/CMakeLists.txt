lockscope_ui_layer(ui_connect GLUE USES capture connect ui_state ui_widgets)
