add_executable(bench_preflight EXCLUDE_FROM_ALL main.cpp)
target_link_libraries(bench_preflight PRIVATE preflight test_support Qt6::Core)
