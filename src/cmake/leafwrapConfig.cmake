# Components, both by default:
#   bake     leafwrap::program and leafwrap_bake(); needs no compiler and no development files
#   library  leafwrap::leafwrap

include("${CMAKE_CURRENT_LIST_DIR}/program_targets.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/leafwrap_bake.cmake")
set(leafwrap_bake_FOUND TRUE)

if(NOT leafwrap_FIND_COMPONENTS OR "library" IN_LIST leafwrap_FIND_COMPONENTS)
  include(CMakeFindDependencyMacro)
  find_dependency(assimp)
  find_dependency(draco)
  find_dependency(Eigen3 NO_MODULE)
  find_dependency(embree)
  find_dependency(fmt)
  find_dependency(meshoptimizer)
  find_dependency(PkgConfig)
  find_dependency(TBB)
  find_dependency(tomlplusplus)
  find_dependency(ZLIB)
  pkg_check_modules(libdeflate REQUIRED IMPORTED_TARGET libdeflate)
  pkg_check_modules(stb REQUIRED IMPORTED_TARGET stb)
  include("${CMAKE_CURRENT_LIST_DIR}/library_targets.cmake")
  set(leafwrap_library_FOUND TRUE)
endif()

foreach(component IN LISTS leafwrap_FIND_COMPONENTS)
  if(leafwrap_FIND_REQUIRED_${component} AND NOT leafwrap_${component}_FOUND)
    set(leafwrap_FOUND FALSE)
    set(leafwrap_NOT_FOUND_MESSAGE "There is no component '${component}'; use bake or library.")
  endif()
endforeach()
