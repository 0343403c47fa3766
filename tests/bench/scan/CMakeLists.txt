add_executable(bench_scan EXCLUDE_FROM_ALL main.cpp)
target_link_libraries(bench_scan PRIVATE scan Qt6::Core)
