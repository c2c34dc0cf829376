cmake_minimum_required(VERSION 3.21)
project(bullet_example LANGUAGES CXX)

if(NOT TARGET strafelab::strafelab)
    find_package(strafelab 1.1 CONFIG REQUIRED)
endif()
find_package(Bullet REQUIRED)

add_library(bullet_character STATIC character.cpp scenery.cpp triangle.cpp)
target_include_directories(bullet_character PUBLIC "${CMAKE_CURRENT_SOURCE_DIR}")
target_include_directories(bullet_character SYSTEM PUBLIC ${BULLET_INCLUDE_DIRS})
target_link_libraries(bullet_character PUBLIC strafelab::strafelab ${BULLET_LIBRARIES})

add_executable(bullet_example main.cpp)
target_link_libraries(bullet_example PRIVATE bullet_character)
