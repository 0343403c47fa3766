add_executable(bench_attach EXCLUDE_FROM_ALL main.cpp)
target_link_libraries(bench_attach PRIVATE attach test_support Qt6::Core)
