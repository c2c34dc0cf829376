cmake_minimum_required(VERSION 3.21)
project(minimal LANGUAGES CXX)

if(NOT TARGET strafelab::strafelab)
    find_package(strafelab 1.0 CONFIG REQUIRED)
endif()

add_executable(minimal main.cpp)
target_link_libraries(minimal PRIVATE strafelab::strafelab)
