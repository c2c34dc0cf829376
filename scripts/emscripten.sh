# shellcheck shell=bash
# The WebAssembly toolchain. Source it.

source "$(dirname "${BASH_SOURCE[0]}")/cross.sh"

# use_emscripten
# Puts Emscripten and its Node on the PATH, installed from conda-forge if need be.
use_emscripten() {
    # Emscripten's package brings a Binaryen that is too old for it.
    from_conda emscripten 4.0.9 "$tools/emscripten/bin/emcc"
    from_conda binaryen 121 "$tools/binaryen/bin/wasm-opt"
    export PATH=$tools/emscripten/bin:$PATH EM_BINARYEN_ROOT=$tools/binaryen
    export EMCC_SKIP_SANITY_CHECK=1 EMCC_CFLAGS=-Wno-version-check
}

# configure_wasm FOLDER [CMAKE_OPTION...]
configure_wasm() {
    configure "$@" -DSTRAFELAB_TOOLS="$tools" -DSTRAFELAB_INSTALL=OFF \
        -DCMAKE_TOOLCHAIN_FILE="$(em-config EMSCRIPTEN_ROOT)/cmake/Modules/Platform/Emscripten.cmake" \
        -DCMAKE_C_FLAGS_RELEASE='-O2 -DNDEBUG' -DCMAKE_CXX_FLAGS_RELEASE='-O2 -DNDEBUG'
}
