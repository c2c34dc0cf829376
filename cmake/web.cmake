# The game for a web page. Other targets compile it too, so that it is checked with the rest.

set(web_main "${PROJECT_SOURCE_DIR}/src/app/web/main.cpp")
if(EMSCRIPTEN)
    add_executable(strafelab_web "${web_main}")
else()
    add_library(strafelab_web OBJECT EXCLUDE_FROM_ALL "${web_main}")
endif()
strafelab_compile_options(strafelab_web)
target_link_libraries(strafelab_web PRIVATE strafelab_app)
if(NOT EMSCRIPTEN)
    return()
endif()

# The page must fit in 2.5 MB. Only a tick's speed matters more than that.
foreach(layer mesh textures solve render imgui stb stb_image)
    target_compile_options(strafelab_${layer} PRIVATE -Os)
endforeach()
foreach(layer config run demos measure teach lab platform ui app sdl)
    target_compile_options(strafelab_${layer} PRIVATE -Oz)
endforeach()

target_link_options(strafelab_app INTERFACE -sMIN_WEBGL_VERSION=2 -sMAX_WEBGL_VERSION=2)

file(STRINGS "${web_main}" exports REGEX "^[a-z]+ lab_[a-z_]+\\(")
list(TRANSFORM exports REPLACE "^[a-z]+ (lab_[a-z_]+).*" "_\\1")
list(JOIN exports "," exports)
set(imports "${PROJECT_SOURCE_DIR}/web/imports.js")
set_target_properties(strafelab_web PROPERTIES OUTPUT_NAME lab LINK_DEPENDS "${imports}")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${web_main}")
target_link_options(strafelab_web PRIVATE --no-entry "--js-library=${imports}" -sENVIRONMENT=web
    -sMODULARIZE -sEXPORT_NAME=createLab -sEXPORTED_RUNTIME_METHODS=FS,ccall -sDYNAMIC_EXECUTION=0
    -sEXPORTED_FUNCTIONS=${exports},_malloc,_free -Os)

# The command line runs under Node, for timing and comparing the WebAssembly.
target_link_options(strafelab_program PRIVATE -sNODERAWFS -sEXIT_RUNTIME)
