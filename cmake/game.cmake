# The program, and the layers between it and the library.

include("${CMAKE_CURRENT_LIST_DIR}/dependencies.cmake")

strafelab_layer(textures STATIC FOLDER formats/textures USES formats
    LINKS strafelab fmt::fmt strafelab_stb_image strafelab::webp)
strafelab_layer(config STATIC USES cvars game LINKS strafelab fmt::fmt nlohmann_json::nlohmann_json)
strafelab_layer(run STATIC USES config)
strafelab_layer(demos STATIC FOLDER run/demos USES run)
strafelab_layer(measure STATIC FOLDER tools/measure USES config)
strafelab_layer(bot STATIC FOLDER tools/bot USES measure)
strafelab_layer(solve STATIC FOLDER tools/solve USES run bot LINKS Threads::Threads tsl::robin_map)
strafelab_layer(teach STATIC FOLDER tools/teach USES solve)
strafelab_layer(lab STATIC PARTS profile session . console features USES teach textures demos)
strafelab_layer(platform STATIC USES config LINKS SDL2::SDL2 strafelab_glad strafelab_stb)
strafelab_layer(render STATIC USES config textures LINKS strafelab_glad strafelab_stb)
strafelab_layer(ui STATIC USES lab platform render LINKS strafelab_imgui)
strafelab_layer(app STATIC USES ui LINKS CLI11::CLI11)

file(GLOB levels CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/assets/maps/*.map")
# The courses and their ghosts are built in as one zip, to keep the web page small.
file(GLOB courses CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}/assets"
    "${PROJECT_SOURCE_DIR}/assets/maps/courses/*.map" "${PROJECT_SOURCE_DIR}/assets/runs/*/*.csv")
list(TRANSFORM courses PREPEND "${PROJECT_SOURCE_DIR}/assets/" OUTPUT_VARIABLE course_paths)
add_custom_command(OUTPUT "${PROJECT_BINARY_DIR}/courses.zip"
    COMMAND "${CMAKE_COMMAND}" -E tar cf "${PROJECT_BINARY_DIR}/courses.zip" --format=zip
            "--mtime=2026-01-01 UTC" -- ${courses}
    WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}/assets" DEPENDS ${course_paths} VERBATIM)
strafelab_embed(strafelab_run level_files ${levels} "${PROJECT_BINARY_DIR}/courses.zip")
file(GLOB shaders CONFIGURE_DEPENDS "${PROJECT_SOURCE_DIR}/shaders/*")
strafelab_embed(strafelab_render shader_files ${shaders})
strafelab_embed(strafelab_render font_files "${STRAFELAB_FONT}" "${STRAFELAB_BOLD_FONT}")
target_compile_definitions(strafelab_app PRIVATE STRAFELAB_VERSION="${PROJECT_VERSION}")

add_executable(strafelab_program "${PROJECT_SOURCE_DIR}/src/app/desktop/main.cpp")
strafelab_compile_options(strafelab_program)
set_target_properties(strafelab_program PROPERTIES OUTPUT_NAME strafelab)
target_link_libraries(strafelab_program PRIVATE strafelab_app)

include("${CMAKE_CURRENT_LIST_DIR}/web.cmake")
if(WIN32)
    include("${CMAKE_CURRENT_LIST_DIR}/windows.cmake")
endif()
