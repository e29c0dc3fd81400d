cmake_minimum_required(VERSION 3.22)
project(consumer LANGUAGES CXX)

if(LEAFWRAP_GIT)
  include(FetchContent)
  FetchContent_Declare(leafwrap GIT_REPOSITORY ${LEAFWRAP_GIT} GIT_TAG HEAD)
  FetchContent_MakeAvailable(leafwrap)
else()
  find_package(leafwrap 0.1 REQUIRED)
endif()

add_executable(count_leaves count_leaves.cpp)
target_link_libraries(count_leaves PRIVATE leafwrap::leafwrap)

leafwrap_bake(plants ALL BASE_DIRECTORY art SOURCES art/elm.glb "art/old oaks/oak.glb")
leafwrap_bake(outlines ALL OUTLINE SOURCES art/elm.glb OPTIONS --pack-uv 3)
