lockscope_layer(ddl USES sql)
