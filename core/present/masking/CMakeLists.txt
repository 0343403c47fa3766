lockscope_layer(masking USES report scenario PRIVATE resources)
