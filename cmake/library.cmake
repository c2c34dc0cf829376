# strafelab::strafelab: the layers that need only GLM and the standard library.

if(NOT TARGET glm::glm)
    find_package(glm CONFIG REQUIRED)
endif()

strafelab_layer(base OBJECT)
strafelab_layer(files OBJECT USES base)
strafelab_layer(collision OBJECT USES base)
strafelab_layer(movement OBJECT PARTS rules games USES collision)
strafelab_layer(view OBJECT USES movement)
strafelab_layer(cvars OBJECT USES files movement)
strafelab_layer(formats OBJECT USES files collision)
strafelab_layer(level OBJECT USES formats movement)
strafelab_layer(game OBJECT USES level)

file(GLOB presets CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/assets/presets/*.cfg")
strafelab_embed(strafelab_cvars preset_files ${presets})

set(objects base files collision movement view cvars formats level game)
list(TRANSFORM objects REPLACE "(.+)" "$<TARGET_OBJECTS:strafelab_\\1>")
add_library(strafelab STATIC ${objects})
add_library(strafelab::strafelab ALIAS strafelab)
set_target_properties(strafelab PROPERTIES LINKER_LANGUAGE CXX)
target_compile_features(strafelab PUBLIC cxx_std_20)
target_link_libraries(strafelab PUBLIC glm::glm)
target_include_directories(strafelab PUBLIC
    "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>"
    "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
