# strafelab::strafelab: the layers that need only GLM, unless STRAFELAB_UNPACK or STRAFELAB_MESHES
# is on.

if(NOT TARGET glm::glm)
    find_package(glm CONFIG REQUIRED)
endif()

strafelab_layer(base OBJECT)
strafelab_layer(files OBJECT USES base)
strafelab_layer(collision OBJECT USES base)
strafelab_layer(movement OBJECT PARTS rules games view USES collision)
strafelab_layer(cvars OBJECT USES files movement)
strafelab_layer(formats OBJECT PARTS common map bsp source . USES files collision)
include("${CMAKE_CURRENT_LIST_DIR}/meshes.cmake")
strafelab_layer(level OBJECT USES formats movement)
strafelab_layer(game OBJECT PARTS . entities USES level mesh)
strafelab_layer(scene OBJECT USES game cvars)

# So that a program that loads no map links without the libraries of archives and meshes.
strafelab_compile_apart(files "/(archive[a-z_]*|compression|map_path|pak|vpk|zip)\\.cpp$")
strafelab_compile_apart(game "/entities/open\\.cpp$")
strafelab_compile_apart(scene "/maps\\.cpp$")

set(unpackers "")
if(STRAFELAB_UNPACK)
    strafelab_find_unpackers()
    set(unpackers strafelab::minizip strafelab::z strafelab::lzma strafelab::bz2)
    target_compile_definitions(strafelab_files PRIVATE STRAFELAB_UNPACK)
    target_link_libraries(strafelab_files PRIVATE ${unpackers})
endif()

file(GLOB presets CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/assets/presets/*.cfg")
strafelab_embed(strafelab_cvars preset_files ${presets})

set(objects base files collision movement cvars formats level game scene)
list(TRANSFORM objects REPLACE "(.+)" "$<TARGET_OBJECTS:strafelab_\\1>")
add_library(strafelab STATIC ${objects} ${mesh_objects})
add_library(strafelab::strafelab ALIAS strafelab)
set_target_properties(strafelab PROPERTIES LINKER_LANGUAGE CXX)
target_compile_features(strafelab PUBLIC cxx_std_20)
target_link_libraries(strafelab PUBLIC glm::glm PRIVATE ${unpackers} ${mesh_libraries})
target_include_directories(strafelab PUBLIC
    "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>"
    "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
