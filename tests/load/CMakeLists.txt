lockscope_tests(USES load ZLIB::ZLIB)
