add_library(whole_bake OBJECT whole_bake.cpp)
target_link_libraries(whole_bake PUBLIC test_support)

add_executable(test_fuzz replay_test.cpp)
target_link_libraries(test_fuzz PRIVATE whole_bake)
gtest_discover_tests(test_fuzz DISCOVERY_MODE PRE_TEST DISCOVERY_TIMEOUT 60)

if(CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  add_executable(fuzzer EXCLUDE_FROM_ALL fuzzer.cpp)
  target_link_libraries(fuzzer PRIVATE whole_bake -fsanitize=fuzzer)
endif()
