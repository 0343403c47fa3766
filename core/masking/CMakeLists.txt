lockscope_layer(masking USES report scenario)
