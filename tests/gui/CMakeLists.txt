lockscope_tests(OWN_MAIN USES ui Qt6::Test RUNNER xvfb-run --auto-servernum "--server-args=-screen 0 1600x1000x24")
