add_library(c_scene OBJECT busy.c scene.c)
target_link_libraries(c_scene PUBLIC strafelab::c)
add_executable(c_tests main.c mistakes.c playing.c scene_calls.c scene_mistakes.c)
target_compile_definitions(c_tests PRIVATE GATE_MAP="${CMAKE_CURRENT_SOURCE_DIR}/gate.map")
target_link_libraries(c_tests PRIVATE c_scene)
if(CMAKE_CXX_FLAGS MATCHES "-fsanitize")
    set_target_properties(c_tests PROPERTIES LINKER_LANGUAGE CXX) # For the library's sanitizers.
endif()
foreach(target c_scene c_tests)
    set_target_properties(${target} PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
    if(NOT MSVC)
        target_compile_options(${target} PRIVATE -O0 -Wall -Wextra -Wpedantic -Wshadow -Wconversion
            -Wstrict-prototypes -Wno-missing-field-initializers $<$<BOOL:${STRAFELAB_WERROR}>:-Werror>)
    endif()
endforeach()
add_test(NAME "C plays the pinned scenes with any axes, and its mistakes are errors" COMMAND c_tests)
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    add_test(NAME "the shared library exports only its header's functions"
             COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/exports.sh" $<TARGET_FILE:strafelab_c>)
    add_executable(c_allocations allocations.cpp)
    strafelab_compile_options(c_allocations)
    target_link_libraries(c_allocations PRIVATE c_scene)
    add_test(NAME "a scene's step, hash and copy allocate nothing from C" COMMAND c_allocations)
endif()

# For bench/bindings/run. It plays these tests' scene, and needs none of the other benchmarks' libraries.
strafelab_test_program(strafelab_ticks EXCLUDE_FROM_ALL ../../bench/bindings/ticks.cpp)
target_include_directories(strafelab_ticks PRIVATE ..)
target_link_libraries(strafelab_ticks PRIVATE c_scene)
