lockscope_layer(server USES report scenario PRIVATE Qt6::Sql PkgConfig::MariaDb)
