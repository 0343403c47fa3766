lockscope_layer(ui_render USES platform graph advice outline casefile Qt6::Gui PRIVATE Qt6::Svg)

file(GLOB page_parts CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/handout/*)
qt_add_resources(ui_render handout PREFIX /handout BASE ${PROJECT_SOURCE_DIR}/resources/handout FILES ${page_parts})
