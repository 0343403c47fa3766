add_executable(bench_log EXCLUDE_FROM_ALL main.cpp)
target_link_libraries(bench_log PRIVATE incidents)
