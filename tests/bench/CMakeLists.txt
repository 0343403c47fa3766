lockscope_subfolders()
