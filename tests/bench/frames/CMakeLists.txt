add_executable(bench_frames EXCLUDE_FROM_ALL main.cpp)
target_link_libraries(bench_frames PRIVATE ui)
