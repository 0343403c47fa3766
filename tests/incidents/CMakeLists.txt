lockscope_tests(USES incidents ZLIB::ZLIB)
