# What the game needs beyond the library. meshes.cmake has found fmt and nlohmann/json.

if(EMSCRIPTEN)
    add_library(Threads::Threads INTERFACE IMPORTED) # The page has none, and needs none.
else()
    find_package(Threads REQUIRED)
endif()

if(NOT STRAFELAB_TOOLS)
    find_package(CLI11 CONFIG REQUIRED)
    find_package(tsl-robin-map CONFIG REQUIRED)
    find_package(SDL2 CONFIG REQUIRED)
    find_package(glad 0.1 CONFIG QUIET)
    find_path(STB_INCLUDE_DIR stb_image_write.h PATH_SUFFIXES stb)
    if(NOT STB_INCLUDE_DIR)
        message(FATAL_ERROR "strafelab needs the stb headers (Debian's libstb-dev). Install them, "
            "or set STB_INCLUDE_DIR to a folder that has them.")
    endif()
    find_library(STB_LIBRARY stb)

    # Dear ImGui comes with its backends built in, as a CMake package or, on Debian, by pkg-config.
    add_library(strafelab_imgui INTERFACE)
    find_package(imgui CONFIG QUIET)
    if(TARGET imgui::imgui)
        target_link_libraries(strafelab_imgui INTERFACE imgui::imgui SDL2::SDL2)
    else()
        find_package(PkgConfig REQUIRED)
        pkg_check_modules(IMGUI REQUIRED IMPORTED_TARGET imgui)
        target_link_libraries(strafelab_imgui INTERFACE PkgConfig::IMGUI SDL2::SDL2 ${CMAKE_DL_LIBS})
        target_include_directories(strafelab_imgui SYSTEM INTERFACE "${IMGUI_INCLUDEDIR}/backends")
    endif()
endif()

strafelab_find_library(webp webp/decode.h libwebp-dev)

# stb is headers, which Debian also builds into a library. Elsewhere we build it ourselves.
file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/generated/stb.c" CONTENT [[
#define STB_IMAGE_WRITE_IMPLEMENTATION
#include <stb_image_write.h>
#define STB_TRUETYPE_IMPLEMENTATION
#include <stb_truetype.h>
]])
if(STB_LIBRARY)
    add_library(strafelab_stb INTERFACE)
    target_link_libraries(strafelab_stb INTERFACE "${STB_LIBRARY}")
else()
    add_library(strafelab_stb STATIC "${PROJECT_BINARY_DIR}/generated/stb.c")
    target_include_directories(strafelab_stb SYSTEM PRIVATE "${STB_INCLUDE_DIR}")
endif()
target_include_directories(strafelab_stb SYSTEM INTERFACE "${STB_INCLUDE_DIR}")

# Pictures come from strangers, so their decoder is built everywhere with only three formats and
# with limits. Without one on memory, a small PNG could unpack to gigabytes.
file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/generated/stb_image.c" CONTENT [[
#include <stdlib.h>
#define STBI_ONLY_TGA
#define STBI_ONLY_JPEG
#define STBI_ONLY_PNG
#define STBI_NO_STDIO
#define STBI_NO_LINEAR
#define STBI_MAX_DIMENSIONS 4096
#define STBI_MALLOC(size) ((size) >> 20 < 160 ? calloc(size, 1) : NULL)
#define STBI_REALLOC(old, size) ((size) >> 20 < 160 ? realloc(old, size) : NULL)
#define STBI_FREE free
#define STB_IMAGE_IMPLEMENTATION
#include <stb_image.h>
]])
add_library(strafelab_stb_image STATIC "${PROJECT_BINARY_DIR}/generated/stb_image.c")
target_include_directories(strafelab_stb_image SYSTEM PUBLIC "${STB_INCLUDE_DIR}")
if(NOT MSVC)
    target_compile_options(strafelab_stb_image PRIVATE -fwrapv) # A faulty JPEG overflows its sums.
endif()

# The OpenGL loader is generated here, offline, unless it comes ready-made, as from conda-forge.
# The browser needs none.
if(EMSCRIPTEN)
    add_library(strafelab_glad INTERFACE)
elseif(TARGET glad::glad)
    add_library(strafelab_glad INTERFACE)
    target_link_libraries(strafelab_glad INTERFACE glad::glad)
    target_compile_definitions(strafelab_glad INTERFACE STRAFELAB_GLAD_1)
else()
    find_program(GLAD_PROGRAM glad)
    # Neither version can print its number, and only the second has --merge.
    execute_process(COMMAND "${GLAD_PROGRAM}" --help OUTPUT_VARIABLE glad_help ERROR_QUIET)
    if(NOT glad_help MATCHES "--merge")
        message(FATAL_ERROR "strafelab needs the program `glad` in version 2: python3-glad of "
            "Debian 12 or later, or `pipx install glad2`. Ubuntu 22.04's is version 1. "
            "Set GLAD_PROGRAM to choose one; it is now ${GLAD_PROGRAM}.")
    endif()
    set(glad_dir "${PROJECT_BINARY_DIR}/generated/glad")
    add_custom_command(OUTPUT "${glad_dir}/src/gl.c" "${glad_dir}/include/glad/gl.h"
        COMMAND "${GLAD_PROGRAM}" --quiet --reproducible --api gl:core=3.3 --extensions=
                --out-path "${glad_dir}" c
        VERBATIM)
    add_library(strafelab_glad STATIC "${glad_dir}/src/gl.c")
    target_include_directories(strafelab_glad SYSTEM PUBLIC "${glad_dir}/include")
endif()

# The typeface is Inter, with DejaVu Sans as a stand-in. Set these to use any other.
set(font_folders share/fonts/opentype/inter share/fonts/truetype/inter share/fonts/inter
    share/fonts/rsms-inter-fonts share/fonts/truetype/dejavu share/fonts/TTF fonts)
find_file(STRAFELAB_FONT NAMES Inter-Medium.otf Inter-Medium.ttf DejaVuSans.ttf
    PATH_SUFFIXES ${font_folders} PATHS /usr /usr/local NO_CMAKE_FIND_ROOT_PATH REQUIRED)
find_file(STRAFELAB_BOLD_FONT NAMES Inter-Bold.otf Inter-Bold.ttf DejaVuSans-Bold.ttf
    PATH_SUFFIXES ${font_folders} PATHS /usr /usr/local NO_CMAKE_FIND_ROOT_PATH REQUIRED)
