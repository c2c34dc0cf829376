# The decoders for another target, compiled from their sources. Only what decodes is built, and
# their own build systems are not run: probing a cross compiler takes them minutes.

# strafelab_decoder(NAME SOURCES glob... INCLUDES folder... [EXCLUDE regex] [DEFINES name...])
# Makes strafelab::NAME, as strafelab_find_library does. Paths are from STRAFELAB_TOOLS.
function(strafelab_decoder name)
    cmake_parse_arguments(ARG "" "EXCLUDE" "SOURCES;INCLUDES;DEFINES" ${ARGN})
    list(TRANSFORM ARG_SOURCES PREPEND "${STRAFELAB_TOOLS}/")
    list(TRANSFORM ARG_INCLUDES PREPEND "${STRAFELAB_TOOLS}/")
    file(GLOB_RECURSE sources ${ARG_SOURCES})
    if(ARG_EXCLUDE)
        list(FILTER sources EXCLUDE REGEX "${ARG_EXCLUDE}")
    endif()
    add_library(strafelab_${name} STATIC ${sources})
    add_library(strafelab::${name} ALIAS strafelab_${name})
    target_include_directories(strafelab_${name} SYSTEM PUBLIC ${ARG_INCLUDES})
    target_compile_definitions(strafelab_${name} PRIVATE ${ARG_DEFINES})
    target_compile_options(strafelab_${name} PRIVATE -w -Os -ffp-contract=off)
endfunction()

if(STRAFELAB_UNPACK)
    strafelab_decoder(z INCLUDES zlib
        SOURCES zlib/adler32.c zlib/crc32.c zlib/inffast.c zlib/inflate.c zlib/inftrees.c zlib/zutil.c)

    set(minizip zlib/contrib/minizip)
    strafelab_decoder(minizip INCLUDES ${minizip} SOURCES ${minizip}/unzip.c ${minizip}/ioapi.c
        DEFINES IOAPI_NO_64 USE_FILE32API)
    target_link_libraries(strafelab_minizip PUBLIC strafelab::z)

    set(lzma xz-utils/src/liblzma)
    strafelab_decoder(lzma
        SOURCES ${lzma}/common/common.c ${lzma}/common/alone_decoder.c ${lzma}/lz/lz_decoder.c
                ${lzma}/lzma/lzma_decoder.c
        INCLUDES ${lzma}/api
        DEFINES HAVE_STDBOOL_H HAVE_STDINT_H HAVE_INTTYPES_H HAVE_DECODER_LZMA1)
    set(folders ../common common lz lzma rangecoder)
    list(TRANSFORM folders PREPEND "${STRAFELAB_TOOLS}/${lzma}/")
    target_include_directories(strafelab_lzma PRIVATE ${folders})
    target_compile_definitions(strafelab_lzma PUBLIC LZMA_API_STATIC)

    strafelab_decoder(bz2 INCLUDES bzip2
        SOURCES bzip2/blocksort.c bzip2/bzlib.c bzip2/compress.c bzip2/crctable.c
                bzip2/decompress.c bzip2/huffman.c bzip2/randtable.c)
endif()

if(NOT STRAFELAB_MESHES) # The game always has it on.
    return()
endif()

strafelab_decoder(meshoptimizer INCLUDES meshoptimizer/src
    SOURCES meshoptimizer/src/*codec.cpp meshoptimizer/src/vertexfilter.cpp
    DEFINES MESHOPTIMIZER_NO_SIMD)

file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/generated/decoders/draco/draco_features.h" CONTENT [[
#define DRACO_MESH_COMPRESSION_SUPPORTED
#define DRACO_NORMAL_ENCODING_SUPPORTED
#define DRACO_STANDARD_EDGEBREAKER_SUPPORTED
]])
set(folders attributes compression core mesh metadata point_cloud)
list(TRANSFORM folders REPLACE "(.+)" "draco/src/draco/\\1/*.cc")
strafelab_decoder(draco SOURCES ${folders} INCLUDES draco/src
    EXCLUDE "(test|encod|kd_tree|points_tree|structural|property|stripifier|builder|cleanup|equivalent|splitter|mesh_utils|mesh_features|entropy\\.)[a-z_.]*$")
target_include_directories(strafelab_draco SYSTEM PUBLIC "${PROJECT_BINARY_DIR}/generated/decoders")
set_target_properties(strafelab_draco PROPERTIES UNITY_BUILD ON UNITY_BUILD_BATCH_SIZE 0)

if(NOT STRAFELAB_GAME)
    return()
endif()

# With a config.h of nothing, it uses no vector instructions and no threads.
file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/generated/decoders/src/webp/config.h" CONTENT "")
strafelab_decoder(webp INCLUDES libwebp/src libwebp
    SOURCES libwebp/src/dec/*.c libwebp/src/dsp/*.c libwebp/src/utils/*.c
    EXCLUDE "(enc|cost|ssim|_mips|_msa|_neon|_sse|_avx)[a-z0-9_]*\\.c$" DEFINES HAVE_CONFIG_H)
target_include_directories(strafelab_webp PRIVATE "${PROJECT_BINARY_DIR}/generated/decoders")
