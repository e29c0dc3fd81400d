find_package(draco REQUIRED)
find_package(GTest REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(TBB REQUIRED)

# Tests are many and short, so they are compiled quickly rather than well.
if(NOT MSVC)
  add_compile_options($<$<CONFIG:Release>:-O1> "$<$<CONFIG:Sanitize>:-O0;-fno-sanitize=fuzzer-no-link>")
endif()

file(GLOB support_sources CONFIGURE_DEPENDS support/*.cpp)
add_library(test_support STATIC ${support_sources})
target_include_directories(test_support PUBLIC .)
target_compile_definitions(test_support PUBLIC
  LEAFWRAP_SOURCE_DIR="${PROJECT_SOURCE_DIR}" LEAFWRAP_PROGRAM="$<TARGET_FILE:leafwrap_cli>")
target_link_libraries(test_support PUBLIC
  leafwrap GTest::gmock GTest::gtest nlohmann_json::nlohmann_json TBB::tbb)
target_precompile_headers(test_support PRIVATE
  <Eigen/Core> <Eigen/Geometry> <fmt/format.h> <gmock/gmock.h> <gtest/gtest.h> <filesystem>
  <functional> <random>)

# One program for each folder: tests/formats/fbx gives test_formats_fbx.
include(GoogleTest)
file(GLOB folders CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*_test.cpp */*/*_test.cpp)
list(TRANSFORM folders REPLACE "/[^/]*$" "")
list(REMOVE_DUPLICATES folders)
list(REMOVE_ITEM folders fuzz)
foreach(folder IN LISTS folders)
  file(GLOB sources CONFIGURE_DEPENDS ${folder}/*.cpp)
  string(REPLACE "/" "_" name "test_${folder}")
  add_executable(${name} ${sources})
  target_link_libraries(${name} PRIVATE test_support)
  target_precompile_headers(${name} REUSE_FROM test_support)
  gtest_discover_tests(${name} DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)
endforeach()

set_source_files_properties(cli/limits_test.cpp PROPERTIES
  COMPILE_DEFINITIONS $<$<CONFIG:Sanitize>:LEAFWRAP_SANITIZED>)

# These tests compress their own inputs.
target_link_libraries(test_formats_gltf PRIVATE draco::draco meshoptimizer::meshoptimizer)

add_subdirectory(fuzz)
