# How our targets are compiled, and the rule that a folder uses only those that it names.

function(strafelab_compile_options target)
    target_compile_features(${target} PUBLIC cxx_std_20)
    set_target_properties(${target} PROPERTIES
        CXX_EXTENSIONS OFF UNITY_BUILD ${STRAFELAB_UNITY} UNITY_BUILD_BATCH_SIZE 0)
    target_include_directories(${target} PRIVATE
        "${PROJECT_SOURCE_DIR}/include" "${PROJECT_SOURCE_DIR}/src")
    if(STRAFELAB_PORTABLE)
        target_compile_definitions(${target} PRIVATE STRAFELAB_PORTABLE)
    endif()
    if(MSVC)
        target_compile_options(${target} PRIVATE /W4 /fp:precise /utf-8)
    else()
        # Fused or reordered arithmetic would change the last bits, and with them every replay.
        target_compile_options(${target} PRIVATE
            -fno-fast-math -ffp-contract=off -fno-math-errno
            -Wall -Wextra -Wpedantic -Wshadow -Wconversion -Wsign-conversion
            -Wno-missing-field-initializers $<$<BOOL:${STRAFELAB_WERROR}>:-Werror>)
        if(NOT EMSCRIPTEN)
            # Or position-independent code could not be inlined.
            target_compile_options(${target} PRIVATE -fno-semantic-interposition)
        endif()
        if(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
            # GCC takes a source file in a unity build for a header, and version 12 sees overlaps
            # inside std::string that are not there.
            target_compile_options(${target} PRIVATE -Wno-subobject-linkage -Wno-restrict)
        endif()
    endif()
endfunction()

# strafelab_check_includes(FOLDER allowed_folder...)
function(strafelab_check_includes folder)
    file(GLOB files CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/src/${folder}/*.?pp")
    foreach(file IN LISTS files)
        file(STRINGS "${file}" includes REGEX "^#include \"")
        foreach(line IN LISTS includes)
            string(REGEX REPLACE "^#include \"(.*)/.*" "\\1" included "${line}")
            if(NOT included IN_LIST ARGN)
                message(FATAL_ERROR "${file}: the layer ${folder} may not use ${included}")
            endif()
        endforeach()
    endforeach()
endfunction()

# strafelab_layer(NAME KIND [FOLDER path] [PARTS folder...] [USES layer...] [LINKS library...])
# Makes src/NAME, or src/FOLDER, the target strafelab_NAME. It may include the headers of the layers that it uses,
# and of those that they use; any other is an error here. PARTS are folders inside it, each of
# which may use those before it; "." is the folder itself. They are compiled together, so that one can inline another.
function(strafelab_layer name kind)
    cmake_parse_arguments(ARG "" "FOLDER" "PARTS;USES;LINKS" ${ARGN})
    set(target strafelab_${name})
    add_library(${target} ${kind})
    strafelab_compile_options(${target})
    set_target_properties(${target} PROPERTIES POSITION_INDEPENDENT_CODE ON)
    target_link_libraries(${target} PUBLIC glm::glm ${ARG_LINKS})

    set(allowed "")
    foreach(used IN LISTS ARG_USES)
        get_target_property(reachable strafelab_${used} STRAFELAB_FOLDERS)
        list(APPEND allowed ${reachable})
        get_target_property(used_kind strafelab_${used} TYPE)
        if(used_kind STREQUAL "STATIC_LIBRARY")
            target_link_libraries(${target} PUBLIC strafelab_${used})
        endif()
    endforeach()

    if(NOT ARG_FOLDER)
        set(ARG_FOLDER ${name})
    endif()
    set(folders ${ARG_FOLDER})
    if(ARG_PARTS)
        list(TRANSFORM ARG_PARTS PREPEND "${ARG_FOLDER}/" OUTPUT_VARIABLE folders)
        list(TRANSFORM folders REPLACE "/\\.$" "")
    endif()
    foreach(folder IN LISTS folders)
        list(APPEND allowed ${folder})
        strafelab_check_includes(${folder} ${allowed})
        file(GLOB files CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/src/${folder}/*.?pp")
        target_sources(${target} PRIVATE ${files})
    endforeach()
    set_target_properties(${target} PROPERTIES STRAFELAB_FOLDERS "${allowed}")
endfunction()

# strafelab_compile_apart(LAYER REGEX)
# Makes the sources that match an object of their own, which is linked only if it is called.
function(strafelab_compile_apart layer regex)
    get_target_property(sources strafelab_${layer} SOURCES)
    set_source_files_properties(${sources} PROPERTIES UNITY_GROUP plain)
    list(FILTER sources INCLUDE REGEX "${regex}")
    set_source_files_properties(${sources} PROPERTIES UNITY_GROUP apart)
    set_target_properties(strafelab_${layer} PROPERTIES UNITY_BUILD_MODE GROUP)
endfunction()

# Defines `std::span<const EmbeddedFile> FUNCTION()` in a target, with the given files.
function(strafelab_embed target function)
    set(output "${PROJECT_BINARY_DIR}/generated/${function}.cpp")
    set(script "${PROJECT_SOURCE_DIR}/cmake/embed.cmake")
    string(JOIN "|" files ${ARGN})
    add_custom_command(OUTPUT "${output}"
        COMMAND "${CMAKE_COMMAND}" "-DFUNCTION=${function}" "-DFILES=${files}" "-DOUTPUT=${output}"
                -P "${script}"
        DEPENDS ${ARGN} "${script}" VERBATIM)
    target_sources(${target} PRIVATE "${output}")
    set_source_files_properties("${output}" PROPERTIES SKIP_UNITY_BUILD_INCLUSION ON)
endfunction()
