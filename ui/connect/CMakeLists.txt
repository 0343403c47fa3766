lockscope_ui_layer(ui_connect USES capture connect ui_state ui_widgets)
