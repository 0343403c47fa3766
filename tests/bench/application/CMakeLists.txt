add_executable(bench_application EXCLUDE_FROM_ALL main.cpp)
target_link_libraries(bench_application PRIVATE changes Qt6::Core)
