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
# Debian ships no CMake package for these three.
find_package(PkgConfig REQUIRED)
pkg_check_modules(libdeflate REQUIRED IMPORTED_TARGET libdeflate)
pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
pkg_check_modules(xxhash REQUIRED libxxhash)

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS *.cpp)
file(GLOB cli_sources CONFIGURE_DEPENDS cli/*.cpp)
list(REMOVE_ITEM library_sources ${cli_sources})

add_library(leafwrap STATIC ${library_sources})
add_library(leafwrap::leafwrap ALIAS leafwrap)
target_compile_features(leafwrap PUBLIC cxx_std_20)
target_include_directories(leafwrap PUBLIC $<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>)
target_include_directories(leafwrap SYSTEM PRIVATE ${xxhash_INCLUDE_DIRS})
target_compile_definitions(leafwrap PRIVATE LEAFWRAP_VERSION="${PROJECT_VERSION}")
target_link_libraries(leafwrap
  PUBLIC Eigen3::Eigen fmt::fmt
  PRIVATE assimp::assimp draco::draco embree FastFloat::fast_float meshoptimizer::meshoptimizer
          nanoflann::nanoflann nlohmann_json::nlohmann_json PkgConfig::libdeflate PkgConfig::stb
          TBB::tbb tomlplusplus::tomlplusplus)
target_precompile_headers(leafwrap PRIVATE
  <Eigen/Core> <Eigen/Geometry> <fmt/format.h> <algorithm> <filesystem> <functional> <map> <memory>
  <mutex> <optional> <set> <span> <string> <unordered_map> <vector>)

add_executable(leafwrap_cli ${cli_sources})
set_target_properties(leafwrap_cli PROPERTIES
  OUTPUT_NAME leafwrap RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
target_compile_definitions(leafwrap_cli PRIVATE LEAFWRAP_VERSION="${PROJECT_VERSION}")
target_link_libraries(leafwrap_cli PRIVATE
  leafwrap CLI11::CLI11 nlohmann_json::nlohmann_json spdlog::spdlog TBB::tbb)
