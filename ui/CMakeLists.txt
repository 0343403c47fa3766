# Qt's headers take longer to read than most of these layers take to compile, so all share them precompiled.
file(CONFIGURE OUTPUT empty.cpp CONTENT "")
add_library(widget_headers OBJECT ${CMAKE_CURRENT_BINARY_DIR}/empty.cpp)
target_link_libraries(widget_headers PRIVATE Qt6::Widgets fmt::fmt)
target_precompile_headers(widget_headers PRIVATE <QAction> <QApplication> <QBoxLayout> <QDialog> <QLabel> <QMainWindow>
                          <QMenu> <QPainter> <QPushButton> <QStyledItemDelegate> <QTableView> <QTextBrowser> <QtEvents>
                          <condition_variable> <deque> <filesystem> <set> <thread> <fmt/core.h>)

# A layer of widgets.
function(lockscope_ui_layer name)
  lockscope_layer(${name} ${ARGN})
  target_precompile_headers(${name} REUSE_FROM widget_headers)
  set_target_properties(${name} PROPERTIES AUTOMOC ON)
  target_link_libraries(${name} PUBLIC Qt6::Widgets)
endfunction()

lockscope_subfolders()

add_library(ui INTERFACE)
target_link_libraries(ui INTERFACE ui_window)
