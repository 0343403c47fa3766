lockscope_tests(OWN_MAIN USES ui Qt6::Test Qt6::Svg nlohmann_json::nlohmann_json
                RUNNER xvfb-run --auto-servernum "--server-args=-screen 0 1920x1080x24")
add_dependencies(test_gui lockscope)
# Keeps Qt off the desktop's session bus. Where there is none, libdbus tries to launch one, and leaks when it cannot.
set_tests_properties(gui PROPERTIES ENVIRONMENT DBUS_SESSION_BUS_ADDRESS=disabled:)
