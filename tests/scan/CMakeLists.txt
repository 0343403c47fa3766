lockscope_tests(USES scan nlohmann_json::nlohmann_json Qt6::Core)
add_dependencies(test_scan lockscope)
target_compile_definitions(test_scan PRIVATE LOCKSCOPE_EXAMPLES="${PROJECT_SOURCE_DIR}/docs/examples")
