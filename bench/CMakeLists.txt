find_package(benchmark CONFIG REQUIRED)
find_package(Bullet REQUIRED)

file(GLOB files CONFIGURE_DEPENDS *.cpp)
add_executable(strafelab_bench ${files})
strafelab_compile_options(strafelab_bench)
target_include_directories(strafelab_bench PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}")
target_include_directories(strafelab_bench SYSTEM PRIVATE ${BULLET_INCLUDE_DIRS})
target_link_libraries(strafelab_bench PRIVATE
    strafelab_run strafelab_platform strafelab_render benchmark::benchmark ${BULLET_LIBRARIES})

set(STRAFELAB_JOLT "" CACHE PATH "Where Jolt is installed, to time its character controller too")
if(STRAFELAB_JOLT)
    find_package(Jolt CONFIG REQUIRED PATHS "${STRAFELAB_JOLT}" NO_DEFAULT_PATH)
    # In a release build its headers ask for debugging aids, which the packaged library lacks.
    get_target_property(definitions Jolt::Jolt INTERFACE_COMPILE_DEFINITIONS)
    list(FILTER definitions EXCLUDE REGEX "JPH_PROFILE_ENABLED|JPH_DEBUG_RENDERER")
    set_target_properties(Jolt::Jolt PROPERTIES INTERFACE_COMPILE_DEFINITIONS "${definitions}")

    # A library of its own, so that only this file is compiled with Jolt's AVX2.
    add_library(strafelab_jolt_rival STATIC jolt/rival.cpp)
    strafelab_compile_options(strafelab_jolt_rival)
    target_include_directories(strafelab_jolt_rival PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}")
    target_link_libraries(strafelab_jolt_rival PRIVATE strafelab Jolt::Jolt)
    target_link_libraries(strafelab_bench PRIVATE strafelab_jolt_rival)
    target_compile_definitions(strafelab_bench PRIVATE STRAFELAB_JOLT)
endif()
