lockscope_layer(server USES platform report scenario PRIVATE Qt6::Sql PkgConfig::MariaDb)
