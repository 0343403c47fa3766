cmake_minimum_required(VERSION 3.25)
project(LockScope VERSION 0.1.0 LANGUAGES CXX
        DESCRIPTION "Lock visualizer and step-through debugger for MySQL and MariaDB")

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

option(LOCKSCOPE_TESTS "Build the tests and benchmarks" OFF)

include(GNUInstallDirs)

find_package(Qt6 6.4 REQUIRED COMPONENTS Core Network Gui Widgets Sql Charts Svg)
find_package(fmt REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(CLI11 REQUIRED)
find_package(ZLIB REQUIRED)
find_package(OpenSSL REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(Graphviz REQUIRED IMPORTED_TARGET libgvc libcgraph)
pkg_check_modules(MariaDb REQUIRED IMPORTED_TARGET libmariadb)

# Structs are filled by naming only the members that differ from their defaults.
add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wold-style-cast -Wnon-virtual-dtor
                    -Woverloaded-virtual -Wno-missing-field-initializers)
if(CMAKE_CXX_COMPILER_ID STREQUAL GNU)
  # GCC 12 reports an overlap inside std::string's own concatenation (GCC bug 105329).
  add_compile_options(-Wno-restrict)
  # GCC otherwise spends a tenth of its time collecting its own garbage.
  add_compile_options(--param=ggc-min-heapsize=600000)
else()
  add_compile_options(-Wno-sign-conversion)
endif()
# Qt needs -fPIC, and a precompiled header fits only code with the same flags.
add_compile_options(-fPIC -fno-semantic-interposition -fvisibility-inlines-hidden)
add_compile_definitions(QT_NO_KEYWORDS LOCKSCOPE_VERSION="${PROJECT_VERSION}")
include_directories(${PROJECT_SOURCE_DIR})

# Headers that many targets share, precompiled once.
function(lockscope_headers name)
  cmake_parse_arguments(PARSE_ARGV 1 headers "" "" "USES;HEADERS")
  file(CONFIGURE OUTPUT ${name}.cpp CONTENT "")
  add_library(${name} OBJECT ${CMAKE_CURRENT_BINARY_DIR}/${name}.cpp)
  target_link_libraries(${name} PRIVATE fmt::fmt ${headers_USES})
  target_precompile_headers(${name} PRIVATE <algorithm> <array> <atomic> <charconv> <chrono> <condition_variable> <deque>
                            <filesystem> <functional> <map> <memory> <mutex> <numeric> <optional> <set> <thread>
                            <unordered_map> <variant> <fmt/format.h> ${headers_HEADERS})
endfunction()
lockscope_headers(standard_headers)

# A layer is a folder's sources as one library. It may use only the layers that it names.
# Most layers spend their time waiting for a server, so the release preset optimises lightly, which compiles much faster.
# OPTIMISE gives the flags of a layer whose own speed counts. A layer that only ties others together is GLUE.
set(LOCKSCOPE_GLUE_FLAGS "$<$<CONFIG:Release>:-Og>")
function(lockscope_layer name)
  cmake_parse_arguments(PARSE_ARGV 1 layer "GLUE" "HEADERS" "USES;PRIVATE;OPTIMISE")
  file(GLOB sources CONFIGURE_DEPENDS *.cpp *.h)
  add_library(${name} STATIC ${sources} CMakeLists.txt)
  set_target_properties(${name} PROPERTIES LINKER_LANGUAGE CXX)
  target_link_libraries(${name} PUBLIC ${layer_USES} PRIVATE ${layer_PRIVATE})
  if(layer_GLUE)
    target_compile_options(${name} PRIVATE ${LOCKSCOPE_GLUE_FLAGS})
  endif()
  if(layer_OPTIMISE)
    target_compile_options(${name} PRIVATE "$<$<CONFIG:Release>:${layer_OPTIMISE}>")
  elseif(layer_HEADERS)
    target_precompile_headers(${name} REUSE_FROM ${layer_HEADERS})
  else()
    target_precompile_headers(${name} REUSE_FROM standard_headers)
  endif()
endfunction()

# Adds each folder below this one that has a CMakeLists.txt.
function(lockscope_subfolders)
  file(GLOB lists CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */CMakeLists.txt)
  foreach(list IN LISTS lists)
    cmake_path(GET list PARENT_PATH folder)
    add_subdirectory(${folder})
  endforeach()
endfunction()

add_subdirectory(core)
add_subdirectory(ui)
add_subdirectory(app)
if(LOCKSCOPE_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
add_subdirectory(packaging)
