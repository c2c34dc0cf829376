#pragma once

namespace strafelab {

/// Only `base`, `files`, `platform`, `app` and the OpenGL set-up may depend on the target.
#ifdef __EMSCRIPTEN__
constexpr bool in_browser = true;
#else
constexpr bool in_browser = false;
#endif

/// What every shader begins with.
constexpr const char* glsl_version = in_browser ? "#version 300 es" : "#version 330 core";

}  // namespace strafelab
