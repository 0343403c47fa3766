lockscope_layer(incidents USES schema store advice masking resources)
