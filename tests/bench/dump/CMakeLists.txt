add_executable(bench_dump EXCLUDE_FROM_ALL main.cpp)
target_link_libraries(bench_dump PRIVATE schema Qt6::Core)
