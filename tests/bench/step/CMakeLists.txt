add_executable(bench_step EXCLUDE_FROM_ALL main.cpp)
target_link_libraries(bench_step PRIVATE replay Qt6::Core)
