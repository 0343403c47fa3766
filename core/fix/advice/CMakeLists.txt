find_path(DTL_INCLUDE_DIR dtl/dtl.hpp REQUIRED)
lockscope_layer(advice USES ddl scenario PRIVATE trace Qt6::Core)
