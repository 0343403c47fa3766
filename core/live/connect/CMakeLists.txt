find_package(Qt6Keychain REQUIRED)
find_package(Qt6 REQUIRED COMPONENTS Network)
lockscope_layer(connect USES server PRIVATE Qt6::Network Qt6Keychain::Qt6Keychain OpenSSL::Crypto)
