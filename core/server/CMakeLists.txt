lockscope_layer(server USES ddl platform report scenario PRIVATE Qt6::Network Qt6::Sql PkgConfig::MariaDb OpenSSL::Crypto)
