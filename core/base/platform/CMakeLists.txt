# Every call that ties LockScope to Linux is in this layer.
lockscope_layer(platform USES model PRIVATE Qt6::Core)

file(RELATIVE_PATH helpers /${CMAKE_INSTALL_BINDIR} /${CMAKE_INSTALL_LIBEXECDIR}/lockscope)
target_compile_definitions(platform PRIVATE LOCKSCOPE_HELPERS_FROM_PROGRAM="${helpers}")
