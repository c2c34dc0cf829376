find_package(Catch2 CONFIG REQUIRED)
find_package(Threads REQUIRED)
include(Catch)

set(STRAFELAB_SHARED "${PROJECT_SOURCE_DIR}/../shared" CACHE PATH
    "Reference runs and sample maps; tests that need them are skipped without")

function(strafelab_test_program target)
    add_executable(${target} ${ARGN})
    strafelab_compile_options(${target})
    target_include_directories(${target} PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}")
    target_link_libraries(${target} PRIVATE strafelab Threads::Threads)
endfunction()

# strafelab_tests(TARGET GLOB...)
function(strafelab_tests target)
    file(GLOB files CONFIGURE_DEPENDS ${ARGN})
    strafelab_test_program(${target} ${files})
    target_link_libraries(${target} PRIVATE Catch2::Catch2WithMain)
    target_compile_definitions(${target} PRIVATE
        STRAFELAB_SOURCE="${PROJECT_SOURCE_DIR}" STRAFELAB_SHARED="${STRAFELAB_SHARED}")
    if(NOT MSVC)
        # Assertions take long to optimise, and the tests spend their time in the library.
        target_compile_options(${target} PRIVATE -O0)
    endif()
    catch_discover_tests(${target} PROPERTIES SKIP_REGULAR_EXPRESSION "Skipped: " TIMEOUT 300)
endfunction()

strafelab_tests(library_tests collision/*.cpp movement/*.cpp view/*.cpp cvars/*.cpp map/*.cpp
                soak/trial.cpp)
strafelab_tests(determinism_tests promises/determinism_test.cpp)
strafelab_tests(allocation_tests promises/allocation_test.cpp)
strafelab_test_program(strafelab_soak soak/main.cpp soak/trial.cpp)
