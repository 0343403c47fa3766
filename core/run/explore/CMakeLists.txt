lockscope_layer(explore USES replay PRIVATE Qt6::Core)
