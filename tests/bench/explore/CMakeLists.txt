add_executable(bench_explore EXCLUDE_FROM_ALL main.cpp)
target_link_libraries(bench_explore PRIVATE orm_scenarios Qt6::Core)
