find_library(QScintilla NAMES qscintilla2_qt6 REQUIRED)
lockscope_ui_layer(ui_editor GLUE USES ui_state PRIVATE ${QScintilla})
