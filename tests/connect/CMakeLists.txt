find_package(Qt6 REQUIRED COMPONENTS Network)
lockscope_tests(USES connect Qt6::Network)
