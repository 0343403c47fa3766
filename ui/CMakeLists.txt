lockscope_precompiled(widget_headers USES Qt6::Widgets HEADERS <QAction> <QApplication> <QBoxLayout> <QDialog> <QLabel>
                      <QMainWindow> <QMenu> <QPainter> <QPushButton> <QStyledItemDelegate> <QTableView> <QTextBrowser>
                      <QtEvents>)

# A layer of widgets.
function(lockscope_ui_layer name)
  lockscope_layer(${name} ${ARGN} PRECOMPILED widget_headers)
  set_target_properties(${name} PROPERTIES AUTOMOC ON)
  target_link_libraries(${name} PUBLIC Qt6::Widgets)

endfunction()

lockscope_subfolders()

add_library(ui INTERFACE)
target_link_libraries(ui INTERFACE ui_window)
