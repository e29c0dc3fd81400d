include(CMakePackageConfigHelpers)

set(package_dir ${CMAKE_INSTALL_LIBDIR}/cmake/leafwrap)

set_target_properties(leafwrap_cli PROPERTIES EXPORT_NAME program INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS leafwrap_cli EXPORT program_targets)
install(TARGETS leafwrap EXPORT library_targets INCLUDES DESTINATION ${CMAKE_INSTALL_INCLUDEDIR})
install(DIRECTORY include/leafwrap TYPE INCLUDE)
install(DIRECTORY data/examples data/layout data/shaders
        DESTINATION ${CMAKE_INSTALL_DATADIR}/leafwrap USE_SOURCE_PERMISSIONS)
install(FILES data/tree.glb DESTINATION ${CMAKE_INSTALL_DATADIR}/leafwrap)
install(FILES LICENSE README.md TYPE DOC)
install(DIRECTORY docs TYPE DOC)

install(EXPORT program_targets NAMESPACE leafwrap:: DESTINATION ${package_dir})
install(EXPORT library_targets NAMESPACE leafwrap:: DESTINATION ${package_dir})
write_basic_package_version_file(leafwrapConfigVersion.cmake COMPATIBILITY SameMinorVersion)
install(FILES src/cmake/leafwrapConfig.cmake src/cmake/leafwrap_bake.cmake
              ${PROJECT_BINARY_DIR}/leafwrapConfigVersion.cmake
        DESTINATION ${package_dir})

set(CPACK_GENERATOR TGZ)
find_program(DPKG_SHLIBDEPS dpkg-shlibdeps)
if(DPKG_SHLIBDEPS)
  list(APPEND CPACK_GENERATOR DEB)
endif()
set(CPACK_PACKAGE_CONTACT "The leafwrap maintainers")
set(CPACK_PACKAGE_VENDOR ${CPACK_PACKAGE_CONTACT})
set(CPACK_PACKAGE_DESCRIPTION "Gives leaf cards the normals of a smooth volume, alike on every LOD,
and packs outline normals, in glTF, FBX and OBJ files.")
set(CPACK_PACKAGE_DIRECTORY ${PROJECT_BINARY_DIR}/packages)
set(CPACK_RESOURCE_FILE_LICENSE ${PROJECT_SOURCE_DIR}/LICENSE)
set(CPACK_STRIP_FILES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION graphics)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
# What linking the library takes. The program needs none of it.
string(JOIN ", " CPACK_DEBIAN_PACKAGE_SUGGESTS
  libassimp-dev libdeflate-dev libdraco-dev libeigen3-dev libembree-dev libfmt-dev
  libmeshoptimizer-dev libstb-dev libtbb-dev libtomlplusplus-dev pkgconf zlib1g-dev)
include(CPack)
