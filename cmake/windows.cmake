# What makes the program at home on Windows: its manifest, icon and version, and UTF-8 paths.

enable_language(RC)
set(STRAFELAB_ICON "" CACHE FILEPATH "The program's .ico file, which scripts/windows makes")

set(desktop "${PROJECT_SOURCE_DIR}/assets/desktop")
set(resources "${PROJECT_BINARY_DIR}/generated/strafelab.rc")
configure_file("${desktop}/strafelab.rc.in" "${resources}")
set_source_files_properties("${resources}" PROPERTIES
    OBJECT_DEPENDS "${desktop}/strafelab.manifest;${STRAFELAB_ICON}")
target_sources(strafelab_program PRIVATE "${resources}"
    "${PROJECT_SOURCE_DIR}/src/app/desktop/windows.cpp")
target_compile_definitions(strafelab_program PRIVATE
    _WIN32_WINNT=0x0A00 NOMINMAX=1 SDL_MAIN_HANDLED WIN32_LEAN_AND_MEAN)

if(MSVC)
    # The manifest is among the resources. cmd leaves *.csv to the program, and setargv expands it.
    target_link_options(strafelab_program PRIVATE /MANIFEST:NO setargv.obj)
elseif(CMAKE_CXX_COMPILER_ID STREQUAL "GNU")
    target_sources(strafelab_program PRIVATE "${PROJECT_SOURCE_DIR}/src/app/desktop/mingw.cpp")
    # This is std::codecvt<wchar_t, char, std::mbstate_t>::do_in; mingw.cpp says why.
    set(widen _ZNKSt7codecvtIwciE5do_inERiPKcS3_RS3_PwS5_RS5_)
    target_compile_definitions(strafelab_program PRIVATE STRAFELAB_WIDEN="__wrap_${widen}")
    target_link_options(strafelab_program PRIVATE "LINKER:--wrap=${widen}")
endif()
