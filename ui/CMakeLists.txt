# Qt's headers take longer to read than most of these layers take to compile, so all share them precompiled.
lockscope_headers(widget_headers USES Qt6::Widgets
                  HEADERS <QAction> <QApplication> <QBoxLayout> <QDialog> <QLabel> <QMainWindow> <QMenu> <QPainter>
                          <QPushButton> <QStyledItemDelegate> <QTableView> <QTextBrowser> <QtEvents>)

# A layer of widgets.
function(lockscope_ui_layer name)
  lockscope_layer(${name} HEADERS widget_headers ${ARGN})
  # AUTOMOC would keep its code out of the folder's one unit, and so have all headers compiled twice.
  file(GLOB headers CONFIGURE_DEPENDS *.h)
  qt_wrap_cpp(mocs ${headers} TARGET ${name} OPTIONS --no-notes)
  target_sources(${name} PRIVATE ${mocs})
  target_link_libraries(${name} PUBLIC Qt6::Widgets)
endfunction()

lockscope_subfolders()

add_library(ui INTERFACE)
target_link_libraries(ui INTERFACE ui_window)
