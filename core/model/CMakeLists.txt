lockscope_layer(model USES fmt::fmt)
