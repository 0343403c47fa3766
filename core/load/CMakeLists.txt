lockscope_layer(load USES server store advice PRIVATE Qt6::Core)

file(GLOB lesson_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/lessons/*.sql)
qt_add_resources(load lessons PREFIX /lessons BASE ${PROJECT_SOURCE_DIR}/resources/lessons FILES ${lesson_files})
