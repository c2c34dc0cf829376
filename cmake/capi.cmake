# strafelab::c: the C interface, as a shared library that exports nothing else.

strafelab_layer(capi OBJECT USES scene)
math(EXPR release
    "${PROJECT_VERSION_MAJOR} * 10000 + ${PROJECT_VERSION_MINOR} * 100 + ${PROJECT_VERSION_PATCH}")
target_compile_definitions(strafelab_capi PRIVATE STRAFELAB_RELEASE=${release})

set(header "${PROJECT_SOURCE_DIR}/include/strafelab/strafelab.h")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${header}")
file(STRINGS "${header}" functions REGEX "^STRAFELAB_API ")
string(REGEX MATCHALL "strafelab_[a-z_]+\\(" functions "${functions}")
string(REPLACE "(" "" functions "${functions}")

# strafelab_wasm(TARGET REGEX)
# A module of the npm package, with none of Emscripten's JavaScript. It leaves out the functions
# that match, and the linker drops all that only they need.
function(strafelab_wasm target left_out)
    list(FILTER functions EXCLUDE REGEX "${left_out}")
    list(JOIN functions ",_" exports)
    add_executable(${target} EXCLUDE_FROM_ALL)
    target_link_libraries(${target} PRIVATE strafelab_capi strafelab)
    target_link_options(${target} PRIVATE -Os --no-entry -sSTANDALONE_WASM -sFILESYSTEM=0
        -sMALLOC=emmalloc -sBINARYEN_EXTRA_PASSES=-Oz,--converge -sINITIAL_HEAP=1MB
        -sEXPORTED_FUNCTIONS=_malloc,_free,_${exports})
    set_target_properties(${target} PROPERTIES SUFFIX .wasm)
endfunction()

if(EMSCRIPTEN)
    # The small module must fit in 200 kB. No tick runs the first three, and the rest lose
    # little speed.
    foreach(layer base files cvars capi)
        target_compile_options(strafelab_${layer} PRIVATE -Oz)
    endforeach()
    foreach(layer collision formats level)
        target_compile_options(strafelab_${layer} PRIVATE -Os)
    endforeach()
    if(NOT STRAFELAB_GAME)
        # Optimising when linking wins back the speed that -Os costs the movement, and saves 3 kB.
        foreach(layer base files collision movement cvars formats level game scene capi)
            target_compile_options(strafelab_${layer} PRIVATE -flto)
        endforeach()
        target_compile_options(strafelab_movement PRIVATE -Os)
        # These make settings and shapes, and save players.
        set_source_files_properties(
            src/capi/settings.cpp src/capi/world.cpp src/collision/brush.cpp
            src/collision/pieces.cpp src/collision/polyhedron.cpp src/movement/games/save.cpp
            PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON COMPILE_OPTIONS -Oz)
    endif()
    strafelab_wasm(strafelab_c "_(world_wrap|world_load|scene_.*)$")
    strafelab_wasm(strafelab_c_scene "_(world_wrap|world_load|scene_open)$")
    return()
endif()

add_library(strafelab_c SHARED)
add_library(strafelab::c ALIAS strafelab_c)
target_link_libraries(strafelab_c PRIVATE strafelab_capi strafelab)
target_include_directories(strafelab_c INTERFACE
    "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>"
    "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>")
set_target_properties(strafelab_c PROPERTIES OUTPUT_NAME strafelab EXPORT_NAME c SOVERSION 1)
if(NOT PROJECT_IS_TOP_LEVEL AND NOT STRAFELAB_INSTALL)
    set_target_properties(strafelab_capi strafelab_c PROPERTIES EXCLUDE_FROM_ALL ON)
endif()

if(WIN32)
    # The static library and the program have the plain names already.
    set_target_properties(strafelab_c PROPERTIES
        PREFIX "" ARCHIVE_OUTPUT_NAME strafelab_c PDB_NAME strafelab_c)
    target_compile_definitions(strafelab_capi PRIVATE "STRAFELAB_API=__declspec(dllexport)")
    target_link_options(strafelab_c PRIVATE $<$<BOOL:${MINGW}>:-static>)
    return()
endif()

if(APPLE)
    list(TRANSFORM functions PREPEND "LINKER:-exported_symbol,_")
    target_link_options(strafelab_c PRIVATE ${functions})
else()
    set(exports "${PROJECT_BINARY_DIR}/generated/exports.map")
    file(CONFIGURE OUTPUT "${exports}" CONTENT "{ global: @functions@; local: *; };\n" @ONLY)
    target_link_options(strafelab_c PRIVATE "LINKER:--version-script=${exports}")
    set_target_properties(strafelab_c PROPERTIES LINK_DEPENDS "${exports}")
endif()
