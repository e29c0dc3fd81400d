find_package(assimp REQUIRED)
find_package(CLI11 REQUIRED)
find_package(draco REQUIRED)
find_package(Eigen3 REQUIRED NO_MODULE)
find_package(embree REQUIRED)
find_package(FastFloat REQUIRED)
find_package(fmt REQUIRED)
find_package(meshoptimizer REQUIRED)
find_package(nanoflann REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(spdlog REQUIRED)
find_package(TBB REQUIRED)
find_package(tomlplusplus REQUIRED)
find_package(ZLIB REQUIRED)
# Debian ships no CMake package for these three.
find_package(PkgConfig REQUIRED)
pkg_check_modules(libdeflate REQUIRED IMPORTED_TARGET libdeflate)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
pkg_check_modules(xxhash REQUIRED libxxhash)

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS *.cpp)
file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp)
list(REMOVE_ITEM library_sources ${cli_sources})

set(viewer ${CMAKE_CURRENT_SOURCE_DIR}/preview/viewer)
set(viewer_snippet ${PROJECT_SOURCE_DIR}/data/shaders/leafwrap.glsl)
set(viewer_cpp ${CMAKE_CURRENT_BINARY_DIR}/page_viewer.cpp)
file(GLOB_RECURSE viewer_sources CONFIGURE_DEPENDS ${viewer}/*)
add_custom_command(OUTPUT ${viewer_cpp}
  COMMAND ${CMAKE_COMMAND} -DVIEWER=${viewer} -DSNIPPET=${viewer_snippet} -DOUTPUT=${viewer_cpp}
          -P ${CMAKE_CURRENT_SOURCE_DIR}/cmake/embed_viewer.cmake
  DEPENDS ${viewer_sources} ${viewer_snippet} cmake/embed_viewer.cmake
  VERBATIM)
set_source_files_properties(${viewer_cpp} PROPERTIES SKIP_PRECOMPILE_HEADERS ON)
list(APPEND library_sources ${viewer_cpp})

add_library(leafwrap STATIC ${library_sources})
add_library(leafwrap::leafwrap ALIAS leafwrap)
target_compile_features(leafwrap PUBLIC cxx_std_20)
target_include_directories(leafwrap PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_include_directories(leafwrap SYSTEM PRIVATE ${xxhash_INCLUDE_DIRS})
target_compile_definitions(leafwrap PRIVATE LEAFWRAP_VERSION="${PROJECT_VERSION}")
target_link_libraries(leafwrap
  PUBLIC Eigen3::Eigen fmt::fmt
  PRIVATE assimp::assimp draco::draco embree meshoptimizer::meshoptimizer PkgConfig::libdeflate
          PkgConfig::stb TBB::tbb tomlplusplus::tomlplusplus ZLIB::ZLIB
          # Headers only, so users of the installed library can do without them.
          $<BUILD_INTERFACE:FastFloat::fast_float> $<BUILD_INTERFACE:nanoflann::nanoflann>
          $<BUILD_INTERFACE:nlohmann_json::nlohmann_json>)
target_precompile_headers(leafwrap PRIVATE
  <Eigen/Core> <Eigen/Geometry> <fmt/format.h> <algorithm> <filesystem> <functional> <map> <memory>
  <mutex> <optional> <set> <span> <string> <unordered_map> <vector>)

add_executable(leafwrap_cli ${cli_sources})
add_executable(leafwrap::program ALIAS leafwrap_cli)
set_target_properties(leafwrap_cli PROPERTIES
  OUTPUT_NAME leafwrap RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
# Installed, the program finds the shaders by this path from its own folder; here, beside itself.
file(RELATIVE_PATH shader_dir
  ${CMAKE_INSTALL_FULL_BINDIR} ${CMAKE_INSTALL_FULL_DATADIR}/leafwrap/shaders)
file(GLOB shaders ${PROJECT_SOURCE_DIR}/data/shaders/*)
foreach(shader IN LISTS shaders)
  cmake_path(GET shader FILENAME name)
  configure_file(${shader} ${PROJECT_BINARY_DIR}/shaders/${name} COPYONLY)
endforeach()
target_compile_definitions(leafwrap_cli PRIVATE
  LEAFWRAP_SHADER_DIR="${shader_dir}" LEAFWRAP_VERSION="${PROJECT_VERSION}")
target_link_libraries(leafwrap_cli PRIVATE
  leafwrap CLI11::CLI11 nlohmann_json::nlohmann_json spdlog::spdlog TBB::tbb)
