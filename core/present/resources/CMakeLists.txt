lockscope_layer(resources USES scenario report PRIVATE Qt6::Core)

file(GLOB lesson_files CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/resources/lessons/*.sql)
qt_add_resources(resources lessons PREFIX /lessons BASE ${PROJECT_SOURCE_DIR}/resources/lessons FILES ${lesson_files})

find_program(LRELEASE lrelease HINTS ${QT6_INSTALL_PREFIX}/${QT6_INSTALL_BINS} REQUIRED)
set(messages ${PROJECT_SOURCE_DIR}/resources/translations/lockscope_zh_CN.ts)
set(compiled ${CMAKE_CURRENT_BINARY_DIR}/lockscope_zh.qm)
add_custom_command(OUTPUT ${compiled} COMMAND ${LRELEASE} -silent ${messages} -qm ${compiled} DEPENDS ${messages})
qt_add_resources(resources translations PREFIX /translations BASE ${CMAKE_CURRENT_BINARY_DIR} FILES ${compiled})
qt_add_resources(resources sentences PREFIX /sentences BASE ${PROJECT_SOURCE_DIR}/resources/translations FILES ${messages})
