# Qt's headers take longer to read than most of these layers take to compile, so all share them precompiled.
lockscope_headers(widget_headers USES Qt6::Widgets
                  HEADERS <QAction> <QApplication> <QBoxLayout> <QDialog> <QLabel> <QMainWindow> <QMenu> <QPainter>
                          <QPushButton> <QStyledItemDelegate> <QTableView> <QTextBrowser> <QtEvents>)

# A layer of widgets.
function(lockscope_ui_layer name)
  lockscope_layer(${name} HEADERS widget_headers ${ARGN})
  set_target_properties(${name} PROPERTIES AUTOMOC ON)
  target_link_libraries(${name} PUBLIC Qt6::Widgets)
endfunction()

lockscope_subfolders()

add_library(ui INTERFACE)
target_link_libraries(ui INTERFACE ui_window)
