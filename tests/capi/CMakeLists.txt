add_executable(c_tests main.c mistakes.c playing.c scene.c)
set_target_properties(c_tests PROPERTIES C_STANDARD 99 C_EXTENSIONS OFF)
target_link_libraries(c_tests PRIVATE strafelab::c)
if(NOT MSVC)
    target_compile_options(c_tests PRIVATE -O0 -Wall -Wextra -Wpedantic -Wshadow -Wconversion
        -Wstrict-prototypes -Wno-missing-field-initializers $<$<BOOL:${STRAFELAB_WERROR}>:-Werror>)
endif()
add_test(NAME "C plays the pinned scene with any axes, and its mistakes are errors" COMMAND c_tests)
if(CMAKE_SYSTEM_NAME STREQUAL "Linux")
    add_test(NAME "the shared library exports only its header's functions"
             COMMAND "${CMAKE_CURRENT_SOURCE_DIR}/exports.sh" $<TARGET_FILE:strafelab_c>)
endif()
