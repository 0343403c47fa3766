lockscope_layer(advice USES scenario)
