# The library's layer that reads mesh files, and what it needs. It sets `mesh_objects` and
# `mesh_libraries` for the library.

strafelab_layer(mesh OBJECT FOLDER formats/mesh USES formats movement)
set(mesh_objects $<TARGET_OBJECTS:strafelab_mesh>)
set(mesh_libraries "")

if(NOT STRAFELAB_MESHES)
    # All that is left is a reader that refuses the file.
    get_target_property(sources strafelab_mesh SOURCES)
    list(FILTER sources EXCLUDE REGEX "/reader\\.cpp$")
    set_source_files_properties(${sources} PROPERTIES HEADER_FILE_ONLY ON)
    return()
endif()

if(NOT TARGET fmt::fmt)
    find_package(fmt CONFIG REQUIRED)
endif()
if(NOT TARGET nlohmann_json::nlohmann_json)
    find_package(nlohmann_json CONFIG REQUIRED)
endif()
strafelab_find_mesh_decoders()

# The .obj parser is built from its header, so that it reads doubles on every system. Its namespace
# is renamed, so that it cannot clash with a program's own copy.
find_path(TINYOBJLOADER_DIR tiny_obj_loader.h REQUIRED)
file(CONFIGURE OUTPUT "${PROJECT_BINARY_DIR}/generated/obj_parser.cpp" CONTENT [[
#define TINYOBJLOADER_IMPLEMENTATION
#include <tiny_obj_loader.h>
]])
add_library(strafelab_obj_parser OBJECT "${PROJECT_BINARY_DIR}/generated/obj_parser.cpp")
set_target_properties(strafelab_obj_parser PROPERTIES POSITION_INDEPENDENT_CODE ON)
target_compile_features(strafelab_obj_parser PRIVATE cxx_std_20)
target_compile_definitions(strafelab_obj_parser PUBLIC
    TINYOBJLOADER_USE_DOUBLE tinyobj=strafelab_tinyobj)
target_include_directories(strafelab_obj_parser SYSTEM PUBLIC "${TINYOBJLOADER_DIR}")
if(NOT MSVC)
    target_compile_options(strafelab_obj_parser PRIVATE -w -O1 -ffp-contract=off)
endif()

list(APPEND mesh_objects $<TARGET_OBJECTS:strafelab_obj_parser>)
set(mesh_libraries strafelab::draco strafelab::meshoptimizer fmt::fmt)
target_compile_definitions(strafelab_mesh PRIVATE STRAFELAB_MESHES)
target_link_libraries(strafelab_mesh PRIVATE
    ${mesh_libraries} nlohmann_json::nlohmann_json strafelab_obj_parser)
