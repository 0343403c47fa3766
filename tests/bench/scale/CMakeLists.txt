add_executable(bench_scale EXCLUDE_FROM_ALL main.cpp)
target_link_libraries(bench_scale PRIVATE ui)
