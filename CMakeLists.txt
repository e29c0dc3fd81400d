cmake_minimum_required(VERSION 3.22)
project(leafwrap VERSION 0.1.0 DESCRIPTION "Bakes volume normals into foliage" LANGUAGES C CXX)

option(LEAFWRAP_TESTS "Build the tests" ${PROJECT_IS_TOP_LEVEL})
option(LEAFWRAP_WERROR "Treat warnings as errors" OFF)

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
if(PROJECT_IS_TOP_LEVEL AND NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()

if(MSVC)
  add_compile_options(/W3 /utf-8 /bigobj)
else()
  # With no fused multiply-add, every CPU rounds alike.
  add_compile_options(-Wall -Wextra -Wshadow -Wno-missing-field-initializers
                      -ffp-contract=off -fno-math-errno $<$<BOOL:${LEAFWRAP_WERROR}>:-Werror>)
endif()

include(GNUInstallDirs)
add_subdirectory(src)
include(src/cmake/leafwrap_bake.cmake)
if(PROJECT_IS_TOP_LEVEL)
  include(src/cmake/install.cmake)
endif()
if(LEAFWRAP_TESTS)
  enable_testing()
  add_subdirectory(tests)
  add_subdirectory(data/generator)
endif()
