add_library(ui INTERFACE)
target_link_libraries(ui INTERFACE Qt6::Widgets)
