find_package(Qt6Keychain REQUIRED)
lockscope_layer(connect GLUE USES server PRIVATE Qt6::Network Qt6Keychain::Qt6Keychain OpenSSL::Crypto)
