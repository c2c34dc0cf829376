# `cmake --install`, and the .deb that CPack makes from it.

include(CMakePackageConfigHelpers)

set(package_folder "${CMAKE_INSTALL_LIBDIR}/cmake/strafelab")
install(TARGETS strafelab strafelab_c EXPORT strafelab)
install(DIRECTORY include/strafelab TYPE INCLUDE)
install(EXPORT strafelab NAMESPACE strafelab:: FILE strafelabTargets.cmake
    DESTINATION "${package_folder}")
write_basic_package_version_file(strafelabConfigVersion.cmake COMPATIBILITY AnyNewerVersion)
install(FILES cmake/strafelabConfig.cmake "${PROJECT_BINARY_DIR}/strafelabConfigVersion.cmake"
    DESTINATION "${package_folder}")
install(FILES LICENSE README.md TYPE DOC)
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
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS libglm-dev)
set(CPACK_DEBIAN_PACKAGE_DESCRIPTION
    "Play .map, .bsp, .pk3 and .pak maps in their own textures and light, with the
movement of Quake, QuakeWorld, Quake II, Quake III, Half-Life, Source, CPM,
Quake Live or Doom. Tune it live, and use it in your own game through a C++
library.")
include(CPack)
