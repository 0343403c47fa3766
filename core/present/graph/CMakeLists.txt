lockscope_layer(graph USES model PRIVATE platform)

add_executable(lockscope-layout helper/main.cpp)
target_link_libraries(lockscope-layout PRIVATE PkgConfig::Graphviz)
add_dependencies(graph lockscope-layout)
