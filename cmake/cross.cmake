# The libraries for another target, made from the headers and sources that scripts/cross.sh gathers.

if(EMSCRIPTEN)
    # With these two flags the library takes its SSE2 path.
    add_compile_options(-fwasm-exceptions -msimd128 -msse2)
    add_link_options(-fwasm-exceptions -sALLOW_MEMORY_GROWTH -sSTACK_SIZE=1MB)
endif()

foreach(name glm::glm fmt::fmt nlohmann_json::nlohmann_json CLI11::CLI11 tsl::robin_map)
    add_library(${name} INTERFACE IMPORTED GLOBAL)
    target_include_directories(${name} INTERFACE "${STRAFELAB_TOOLS}/include")
endforeach()
target_compile_definitions(fmt::fmt INTERFACE FMT_HEADER_ONLY)
set(STB_INCLUDE_DIR "${STRAFELAB_TOOLS}/include/stb")
set(TINYOBJLOADER_DIR "${STRAFELAB_TOOLS}/include")

include("${CMAKE_CURRENT_LIST_DIR}/cross_decoders.cmake")
if(NOT STRAFELAB_GAME)
    return()
endif()

set(sdl "${STRAFELAB_TOOLS}/libsdl2")
if(EMSCRIPTEN)
    # SDL's own build spends minutes on probing for what its bundled configuration already says.
    set(folders . atomic audio audio/disk audio/dummy cpuinfo events file haptic joystick libm
        loadso/dlopen locale misc power render render/* sensor sensor/dummy stdlib thread
        thread/generic timer timer/unix video video/yuv2rgb */emscripten)
    list(TRANSFORM folders REPLACE "(.+)" "${sdl}/src/\\1/*.c")
    file(GLOB sources ${folders})
    list(FILTER sources EXCLUDE REGEX "/render/(ps2|psp|vitagxm|direct3d[0-9]*)/")
    add_library(strafelab_sdl STATIC ${sources})
    target_include_directories(strafelab_sdl SYSTEM PUBLIC "${sdl}/include")
    target_compile_options(strafelab_sdl PRIVATE -w)
    add_library(SDL2::SDL2 ALIAS strafelab_sdl)
else()
    foreach(unused SHARED TEST RENDER RENDER_D3D OPENGLES VULKAN SENSOR POWER LOCALE)
        set(SDL_${unused} OFF CACHE BOOL "")
    endforeach()
    add_subdirectory("${sdl}" sdl EXCLUDE_FROM_ALL)
    target_compile_options(SDL2-static PRIVATE -w -O1)
    set_property(TARGET SDL2-static PROPERTY INTERFACE_SYSTEM_INCLUDE_DIRECTORIES
        "$<TARGET_PROPERTY:SDL2-static,INTERFACE_INCLUDE_DIRECTORIES>")
endif()

set(imgui "${STRAFELAB_TOOLS}/imgui")
file(GLOB sources "${imgui}/imgui*.cpp" "${imgui}/backends/imgui_impl_opengl3.cpp"
    "${imgui}/backends/imgui_impl_sdl.cpp" "${imgui}/backends/imgui_impl_sdl2.cpp")
list(FILTER sources EXCLUDE REGEX "demo.cpp$")
add_library(strafelab_imgui STATIC ${sources})
target_include_directories(strafelab_imgui SYSTEM PUBLIC "${imgui}" "${imgui}/backends"
    PRIVATE "${STRAFELAB_TOOLS}/include" "${STB_INCLUDE_DIR}")
target_link_libraries(strafelab_imgui PUBLIC SDL2::SDL2)
target_compile_options(strafelab_imgui PRIVATE -w)
