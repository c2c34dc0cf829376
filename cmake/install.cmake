# `cmake --install`, and the .deb that CPack makes from it.

include(CMakePackageConfigHelpers)

set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/strafelab")
install(TARGETS strafelab strafelab_c EXPORT strafelab)
install(DIRECTORY include/strafelab TYPE INCLUDE)
install(EXPORT strafelab NAMESPACE strafelab:: FILE strafelabTargets.cmake
    DESTINATION "${package_folder}")
write_basic_package_version_file(strafelabConfigVersion.cmake COMPATIBILITY SameMajorVersion)
configure_file(cmake/strafelabConfig.cmake.in strafelabConfig.cmake @ONLY)
install(FILES "${PROJECT_BINARY_DIR}/strafelabConfig.cmake"
    "${PROJECT_BINARY_DIR}/strafelabConfigVersion.cmake" cmake/find_library.cmake
    DESTINATION "${package_folder}")

# Its paths are relative to itself, so that the installed folder can be moved.
file(RELATIVE_PATH pc_prefix "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig" "${CMAKE_INSTALL_PREFIX}")
file(RELATIVE_PATH pc_includedir "${CMAKE_INSTALL_PREFIX}" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
set(pc_libraries ${unpackers} ${mesh_libraries})
list(TRANSFORM pc_libraries REPLACE "^.*::" "-l")
list(JOIN pc_libraries " " pc_libraries)
configure_file(cmake/strafelab.pc.in strafelab.pc @ONLY)
install(FILES "${PROJECT_BINARY_DIR}/strafelab.pc" DESTINATION "${CMAKE_INSTALL_LIBDIR}/pkgconfig")

install(FILES LICENSE README.md CHANGELOG.md TYPE DOC)
install(DIRECTORY docs examples TYPE DOC)

if(NOT STRAFELAB_GAME)
    return()
endif()

# The program needs none of the data: its level, presets, shaders and typeface are built in.
install(TARGETS strafelab_program)
install(DIRECTORY assets/maps assets/presets assets/runs assets/trenchbroom
    DESTINATION "${CMAKE_INSTALL_DATADIR}/strafelab")
install(FILES assets/desktop/strafelab.desktop DESTINATION "${CMAKE_INSTALL_DATADIR}/applications")
install(FILES assets/desktop/strafelab.svg
    DESTINATION "${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps")
install(FILES assets/Inter-LICENSE.txt TYPE DOC)

set(CPACK_GENERATOR DEB)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "strafelab contributors")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION games)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "libgl1, libegl1") # SDL loads them at run time, which dpkg cannot see.
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "libglm-dev, libminizip-dev, zlib1g-dev, liblzma-dev, \
libbz2-dev, libdraco-dev, libmeshoptimizer-dev, libfmt-dev")
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "Play .map, .bsp, .pk3 and .pak maps in their own textures and light, with the
movement of Quake, QuakeWorld, Quake II, Quake III, Half-Life, Source, CPM,
Quake Live or Doom. Tune it live, and use it in your own game through a C++
library.")
include(CPack)
