lockscope_layer(ui_render USES platform graph advice outline casefile Qt6::Gui PRIVATE Qt6::Svg)
