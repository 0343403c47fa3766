# Logs run to gigabytes, and most of the time goes into short string operations that pay only when inlined.
lockscope_layer(report USES sql PRIVATE Qt6::Core ZLIB::ZLIB nlohmann_json::nlohmann_json OPTIMISE -O3)
target_compile_options(report PRIVATE
                       $<$<AND:$<CONFIG:Release>,$<CXX_COMPILER_ID:GNU>>:--param=early-inlining-insns=80 --param=inline-unit-growth=400>)
