lockscope_ui_layer(ui_widgets USES ui_render PRIVATE Qt6::Svg Qt6::Charts)

file(GLOB icons CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/icons/*.svg)
qt_add_resources(ui_widgets icons PREFIX /icons BASE ${PROJECT_SOURCE_DIR}/resources/icons FILES ${icons})
qt_add_resources(ui_widgets style PREFIX / FILES style.qss)
