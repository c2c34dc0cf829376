find_package(benchmark CONFIG REQUIRED)
find_package(Bullet REQUIRED)

file(GLOB files CONFIGURE_DEPENDS *.cpp)
add_executable(strafelab_bench ${files})
strafelab_compile_options(strafelab_bench)
target_include_directories(strafelab_bench PRIVATE "${CMAKE_CURRENT_SOURCE_DIR}")
target_include_directories(strafelab_bench SYSTEM PRIVATE ${BULLET_INCLUDE_DIRS})
target_link_libraries(strafelab_bench PRIVATE
    strafelab_run strafelab_platform strafelab_render benchmark::benchmark ${BULLET_LIBRARIES})
