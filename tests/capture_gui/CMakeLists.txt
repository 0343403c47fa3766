lockscope_tests(OWN_MAIN USES ui_capture ui_connect Qt6::Test)
