# Every call that ties LockScope to Linux is in this layer.
lockscope_layer(platform USES model)
