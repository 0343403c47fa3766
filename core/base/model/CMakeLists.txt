find_package(utf8cpp REQUIRED)
lockscope_layer(model USES fmt::fmt PRIVATE utf8cpp OPTIMISE -O2)
