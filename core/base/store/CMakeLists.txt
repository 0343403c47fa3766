# SQLite is used directly: a Qt connection belongs to one thread, and frames are loaded from any.
find_package(SQLite3 REQUIRED)
lockscope_layer(store USES platform PRIVATE SQLite::SQLite3 ZLIB::ZLIB nlohmann_json::nlohmann_json)
