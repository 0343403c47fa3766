file(GLOB sources CONFIGURE_DEPENDS *.cpp *.h)
add_executable(lockscope ${sources})
target_link_libraries(lockscope PRIVATE ui incidents verify changes attach preflight capture connect nlohmann_json::nlohmann_json CLI11::CLI11)
