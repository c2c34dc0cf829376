function(strafelab_test_program target)
    add_executable(${target} ${ARGN})
    strafelab_compile_options(${target})
    target_include_directories(${target} PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}")
    target_link_libraries(${target} PRIVATE strafelab)
endfunction()

strafelab_test_program(pinned_hashes promises/pinned_hashes.cpp)
add_test(NAME "the same commands give the same bits with every compiler, build and target"
         COMMAND pinned_hashes)
if(NOT EMSCRIPTEN)
    add_subdirectory(capi)
endif()
if(STRAFELAB_TOOLS)
    return() # A cross build has no Catch2.
endif()

if(NOT STRAFELAB_UNPACK)
    message(FATAL_ERROR "The tests read compressed maps. Turn STRAFELAB_UNPACK on, or "
        "STRAFELAB_TESTS off.")
endif()
find_package(Catch2 CONFIG QUIET)
if(NOT Catch2_FOUND)
    message(FATAL_ERROR "The tests need Catch2 2 or 3 (Debian's catch2). Install it, or build "
        "without the tests by -DSTRAFELAB_TESTS=OFF.")
endif()
find_package(Threads REQUIRED)
include(Catch)

set(STRAFELAB_SHARED "${PROJECT_SOURCE_DIR}/../shared" CACHE PATH
    "Reference runs and sample maps; tests that need them are skipped without")

# strafelab_tests(TARGET GLOB...)
function(strafelab_tests target)
    file(GLOB files CONFIGURE_DEPENDS ${ARGN})
    strafelab_test_program(${target} ${files})
    target_link_libraries(${target} PRIVATE Catch2::Catch2WithMain Threads::Threads)
    if(Catch2_VERSION VERSION_GREATER_EQUAL 3)
        # conda-forge's package names its libraries without their folder.
        target_link_directories(${target} PRIVATE "${Catch2_DIR}/../..")
    endif()
    target_compile_definitions(${target} PRIVATE
        STRAFELAB_SOURCE="${PROJECT_SOURCE_DIR}" STRAFELAB_SHARED="${STRAFELAB_SHARED}")
    if(NOT MSVC)
        # Assertions take long to optimise, and the tests spend their time in the library.
        target_compile_options(${target} PRIVATE -O0)
    endif()
    catch_discover_tests(${target} PROPERTIES SKIP_REGULAR_EXPRESSION "Skipped: " TIMEOUT 300)
endfunction()

strafelab_tests(library_tests files/*.cpp collision/*.cpp movement/*.cpp cvars/*.cpp
                level/*.cpp game/*.cpp scene/*.cpp soak/*trial.cpp)
target_link_libraries(library_tests PRIVATE strafelab::bz2)

# The manual's recipes are compiled from the page itself, with its prose made into comments.
set(recipes "${PROJECT_SOURCE_DIR}/docs/recipes.md")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${recipes}")
file(READ "${recipes}" page)
string(REPLACE "```cpp" "*/" page "${page}")
string(REPLACE "```" "/*" page "${page}")
file(CONFIGURE OUTPUT recipes.inc CONTENT "/* @page@ */\n" @ONLY)
strafelab_tests(recipe_tests recipes/*.cpp)
target_include_directories(recipe_tests PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")

strafelab_tests(determinism_tests promises/determinism_test.cpp)
strafelab_tests(allocation_tests promises/allocation_test.cpp)
strafelab_test_program(strafelab_soak soak/main.cpp soak/trial.cpp soak/entity_trial.cpp
                       soak/scene_trial.cpp)

if(STRAFELAB_GAME)
    strafelab_tests(reader_tests formats/*/*.cpp run/*.cpp reference/*.cpp)
    target_link_libraries(reader_tests PRIVATE strafelab_demos strafelab_textures ${mesh_libraries})

    strafelab_tests(game_tests tools/*/*.cpp lab/*.cpp platform/*.cpp render/*.cpp ui/*.cpp
                    app/*.cpp saved/*.cpp)
    target_link_libraries(game_tests PRIVATE strafelab_ui)
    target_compile_definitions(game_tests PRIVATE
        STRAFELAB_PROGRAM="$<TARGET_FILE:strafelab_program>")
    add_dependencies(game_tests strafelab_program)

    foreach(ending SIGTERM SIGINT windowclose)
        set(name "what is done in the window is recorded up to ${ending}, and replays exactly")
        add_test(NAME "${name}" COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/app/window_test.sh"
                 $<TARGET_FILE:strafelab_program> ${ending})
        set_tests_properties("${name}" PROPERTIES
            SKIP_REGULAR_EXPRESSION "Skipped: " TIMEOUT 300 RUN_SERIAL ON)
    endforeach()

    add_subdirectory(../examples/minimal minimal)
    strafelab_compile_options(minimal)
    add_test(NAME "the minimal example jumps off its ramp" COMMAND minimal)
    set_tests_properties("the minimal example jumps off its ramp" PROPERTIES
        PASS_REGULAR_EXPRESSION "jumped, eye at x 34[0-9.]+, z 1[34][0-9.]+\n[^\n]*landed")

    add_subdirectory(../examples/puzzle puzzle)
    strafelab_compile_options(puzzle)
    add_test(NAME "the puzzle is solved with the crate on the plate"
             COMMAND sh -c "echo '9s u 16d 4w 4d 6. 8d' | '$<TARGET_FILE:puzzle>'")
    add_test(NAME "the puzzle is not solved without it"
             COMMAND sh -c "echo '4w 12d 6. 8d' | '$<TARGET_FILE:puzzle>'")
    set_tests_properties("the puzzle is not solved without it" PROPERTIES
        PASS_REGULAR_EXPRESSION "Not solved")

    find_package(Bullet QUIET)
    if(BULLET_FOUND)
        add_subdirectory(../examples/bullet bullet)
        strafelab_compile_options(bullet_character)
        strafelab_compile_options(bullet_example)
        strafelab_tests(bullet_tests examples/*.cpp)
        target_link_libraries(bullet_tests PRIVATE bullet_character)
    endif()
endif()
