lockscope_layer(report USES sql PRIVATE ZLIB::ZLIB)
