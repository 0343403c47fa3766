add_executable(bench_opaque EXCLUDE_FROM_ALL main.cpp)
target_link_libraries(bench_opaque PRIVATE trace Qt6::Core)
