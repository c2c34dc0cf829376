# Somebody else's project, which takes the library from a git URL, a folder or an installation.
cmake_minimum_required(VERSION 3.21)
project(customer LANGUAGES CXX)

# Only an installed library, which reads mesh files, needs fmt.
if(URL OR FOLDER)
    set(CMAKE_DISABLE_FIND_PACKAGE_fmt ON)
endif()
foreach(package SDL2 imgui CLI11 nlohmann_json Catch2 PkgConfig)
    set(CMAKE_DISABLE_FIND_PACKAGE_${package} ON)
endforeach()

if(URL)
    include(FetchContent)
    FetchContent_Declare(strafelab GIT_REPOSITORY "${URL}" GIT_TAG release)
    FetchContent_MakeAvailable(strafelab)
elseif(FOLDER)
    add_subdirectory("${FOLDER}" strafelab)
else()
    find_package(strafelab REQUIRED)
endif()
add_subdirectory(../../examples/minimal minimal)

add_executable(open_map open_map.cpp)
target_link_libraries(open_map PRIVATE strafelab::strafelab)
