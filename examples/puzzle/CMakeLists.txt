cmake_minimum_required(VERSION 3.21)
project(puzzle LANGUAGES CXX)

if(NOT TARGET strafelab::strafelab)
    find_package(strafelab 1.0 CONFIG REQUIRED)
endif()

add_executable(puzzle main.cpp)
target_link_libraries(puzzle PRIVATE strafelab::strafelab)
