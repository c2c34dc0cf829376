# Libraries that come with no CMake package on some of the systems that we support.
# An installed strafelab's package includes this file too.

# strafelab_find_library(NAME HEADER DEBIAN_PACKAGE [INCLUDE_SUBFOLDER])
# Makes the target strafelab::NAME for libNAME, unless a cross build has made it from sources.
function(strafelab_find_library name header package)
    if(TARGET strafelab::${name})
        return()
    endif()
    find_path(STRAFELAB_${name}_INCLUDE_DIR "${header}" PATH_SUFFIXES ${ARGN})
    find_library(STRAFELAB_${name}_LIBRARY ${name})
    if(NOT STRAFELAB_${name}_INCLUDE_DIR OR NOT STRAFELAB_${name}_LIBRARY)
        message(FATAL_ERROR "strafelab needs lib${name} and its header ${header}. "
            "On Debian, install ${package}.")
    endif()
    add_library(strafelab::${name} UNKNOWN IMPORTED GLOBAL)
    set_target_properties(strafelab::${name} PROPERTIES
        IMPORTED_LOCATION "${STRAFELAB_${name}_LIBRARY}"
        INTERFACE_INCLUDE_DIRECTORIES "${STRAFELAB_${name}_INCLUDE_DIR}")
endfunction()

# What the library needs when STRAFELAB_UNPACK is on.
function(strafelab_find_unpackers)
    strafelab_find_library(minizip unzip.h libminizip-dev minizip)
    strafelab_find_library(z zlib.h zlib1g-dev)
    strafelab_find_library(lzma lzma.h liblzma-dev)
    strafelab_find_library(bz2 bzlib.h libbz2-dev)
endfunction()

# What it needs when STRAFELAB_MESHES is on, besides fmt.
function(strafelab_find_mesh_decoders)
    strafelab_find_library(draco draco/compression/decode.h libdraco-dev)
    strafelab_find_library(meshoptimizer meshoptimizer.h libmeshoptimizer-dev)
endfunction()
