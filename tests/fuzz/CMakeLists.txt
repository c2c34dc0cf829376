# libFuzzer programs. See docs/developing.md.
foreach(parser archive bsp demo map mesh source textures run)
    add_executable(fuzz_${parser} ${parser}.cpp)
    strafelab_compile_options(fuzz_${parser})
    target_link_libraries(fuzz_${parser} PRIVATE strafelab_textures strafelab_demos)
    target_link_options(fuzz_${parser} PRIVATE -fsanitize=fuzzer)
endforeach()
