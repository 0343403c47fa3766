if(LOCKSCOPE_PCH)
  file(CONFIGURE OUTPUT empty.cpp CONTENT "")
  add_library(ui_pch OBJECT ${CMAKE_CURRENT_BINARY_DIR}/empty.cpp)
  target_link_libraries(ui_pch PRIVATE Qt6::Widgets fmt::fmt)
  target_precompile_headers(ui_pch PRIVATE <QAction> <QApplication> <QBoxLayout> <QDialog> <QLabel> <QMainWindow> <QMenu>
                            <QPainter> <QPushButton> <QStyledItemDelegate> <QTableView> <QTextBrowser> <QtEvents>
                            <condition_variable> <deque> <filesystem> <set> <thread> <fmt/core.h>)
endif()

# A layer of widgets. All of them share one precompiled header.
function(lockscope_ui_layer name)
  lockscope_layer(${name} ${ARGN})
  set_target_properties(${name} PROPERTIES AUTOMOC ON)
  target_link_libraries(${name} PUBLIC Qt6::Widgets)
  if(LOCKSCOPE_PCH)
    target_precompile_headers(${name} REUSE_FROM ui_pch)
  endif()
endfunction()

lockscope_subfolders()

add_library(ui INTERFACE)
target_link_libraries(ui INTERFACE ui_window)
