add_executable(bench_generated EXCLUDE_FROM_ALL main.cpp)
target_link_libraries(bench_generated PRIVATE orm_scenarios Qt6::Core)
