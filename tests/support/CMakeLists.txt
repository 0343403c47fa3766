add_library(test_support STATIC stock_server.cpp stock_server.h support.cpp support.h)
target_link_libraries(test_support PUBLIC replay GTest::gtest GTest::gmock PRIVATE Qt6::Network)

add_library(test_main STATIC main.cpp)
target_link_libraries(test_main PRIVATE test_support Qt6::Core)
