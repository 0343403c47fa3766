find_package(GTest REQUIRED)
find_package(Qt6 REQUIRED COMPONENTS Test)

add_compile_definitions(LOCKSCOPE_CASES="${CMAKE_CURRENT_SOURCE_DIR}/cases" LOCKSCOPE_PROGRAM="$<TARGET_FILE:lockscope>"
                        LOCKSCOPE_NODE_MODULES="${PROJECT_SOURCE_DIR}/build/node/node_modules")

# Tests spend their time in the server, so optimising them would only slow the build.
lockscope_headers(test_headers USES GTest::gtest HEADERS <gtest/gtest.h>)
target_compile_options(test_headers PRIVATE -O0)

# A folder's tests are one program, `test_FOLDER`.
function(lockscope_tests)
  cmake_parse_arguments(PARSE_ARGV 0 tests "OWN_MAIN" "" "USES;RUNNER")
  cmake_path(GET CMAKE_CURRENT_SOURCE_DIR FILENAME folder)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp *.h)
  add_executable(test_${folder} ${sources})
  target_link_libraries(test_${folder} PRIVATE test_support ${tests_USES})
  if(NOT tests_OWN_MAIN)
    target_link_libraries(test_${folder} PRIVATE test_main)
  endif()
  target_compile_options(test_${folder} PRIVATE -O0)
  target_precompile_headers(test_${folder} REUSE_FROM test_headers)
  add_test(NAME ${folder} COMMAND ${tests_RUNNER} $<TARGET_FILE:test_${folder}> --gtest_brief=1)
  set_tests_properties(${folder} PROPERTIES TIMEOUT 1200)
endfunction()

lockscope_subfolders()
