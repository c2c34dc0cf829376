# strafelab::strafelab: the layers that link with only GLM and the standard library.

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

# The decoders are compiled in from their headers, so there is nothing more to link with.
set(compression "${PROJECT_SOURCE_DIR}/src/files/compression.cpp")
set_source_files_properties("${compression}" PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
if(STRAFELAB_UNPACK)
    find_path(STB_INCLUDE_DIR stb_image.h PATH_SUFFIXES stb)
    find_path(LZMA_SDK_DIR LzmaDec.c PATH_SUFFIXES lzma)
    if(NOT STB_INCLUDE_DIR OR NOT LZMA_SDK_DIR)
        message(FATAL_ERROR "Compressed maps need stb_image.h and LzmaDec.c (Debian's libstb-dev "
            "and lzma-dev). Install them, or do without by -DSTRAFELAB_UNPACK=OFF.")
    endif()
    target_compile_definitions(strafelab_files PRIVATE STRAFELAB_UNPACK)
    target_include_directories(strafelab_files SYSTEM PRIVATE "${STB_INCLUDE_DIR}" "${LZMA_SDK_DIR}")
endif()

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
