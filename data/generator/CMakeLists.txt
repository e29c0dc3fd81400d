find_package(GTest REQUIRED)
find_package(PkgConfig REQUIRED)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)

add_library(samples STATIC growth.cpp pictures.cpp samples.cpp)
target_link_libraries(samples PUBLIC leafwrap PkgConfig::stb)

# `make_samples data` writes the samples anew.
add_executable(make_samples main.cpp)
target_link_libraries(make_samples PRIVATE samples)

add_executable(test_samples samples_test.cpp)
target_link_libraries(test_samples PRIVATE samples test_support)
include(GoogleTest)
gtest_discover_tests(test_samples DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)
