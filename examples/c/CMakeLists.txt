cmake_minimum_required(VERSION 3.21)
project(walker LANGUAGES C)

if(NOT TARGET strafelab::c)
    find_package(strafelab 1.1 CONFIG REQUIRED)
endif()
add_executable(walker main.c)
target_link_libraries(walker PRIVATE strafelab::c)
