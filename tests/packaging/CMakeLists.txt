# Somebody else's project, which takes the library from a git URL or from a folder.
cmake_minimum_required(VERSION 3.21)
project(customer LANGUAGES CXX)

foreach(package SDL2 imgui fmt CLI11 nlohmann_json Catch2 PkgConfig)
    set(CMAKE_DISABLE_FIND_PACKAGE_${package} ON)
endforeach()

if(URL)
    include(FetchContent)
    FetchContent_Declare(strafelab GIT_REPOSITORY "${URL}" GIT_TAG release)
    FetchContent_MakeAvailable(strafelab)
else()
    add_subdirectory("${FOLDER}" strafelab)
endif()
add_subdirectory(../../examples/minimal minimal)
