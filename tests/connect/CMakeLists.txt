lockscope_tests(USES connect Qt6::Network)

add_executable(stand_in_ssh stand_in/ssh.cpp)
target_link_libraries(stand_in_ssh PRIVATE Qt6::Network)
add_dependencies(test_connect stand_in_ssh)
target_compile_definitions(test_connect PRIVATE STAND_IN_SSH="$<TARGET_FILE:stand_in_ssh>")
