# The Godot add-on's native library, with all of strafelab inside it. scripts/godot packs the add-on.

add_library(strafelab_godot MODULE native/binding.cpp native/classes.cpp native/extension.cpp)
strafelab_compile_options(strafelab_godot)
target_include_directories(strafelab_godot SYSTEM PRIVATE "${STRAFELAB_GODOT_HEADERS}")
target_link_libraries(strafelab_godot PRIVATE strafelab_capi strafelab)
set_target_properties(strafelab_godot PROPERTIES LIBRARY_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
if(WIN32)
    set_target_properties(strafelab_godot PROPERTIES PREFIX "")
    target_compile_definitions(strafelab_godot PRIVATE "STRAFELAB_API=__declspec(dllexport)")
    target_link_options(strafelab_godot PRIVATE -s -static)
    return()
endif()
target_link_options(strafelab_godot PRIVATE -s -static-libstdc++ -static-libgcc
    "LINKER:--gc-sections,--version-script=${CMAKE_CURRENT_SOURCE_DIR}/native/exports.map")

find_package(fmt CONFIG REQUIRED)
add_executable(godot_cvars native/write_cvars.cpp)
add_executable(godot_reference test/reference.cpp)
foreach(target godot_cvars godot_reference)
    strafelab_compile_options(${target})
    target_link_libraries(${target} PRIVATE strafelab fmt::fmt)
endforeach()
