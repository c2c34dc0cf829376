#pragma once

#include "files/file.hpp"

#include <span>

namespace strafelab {

// The build writes these functions.

[[nodiscard]] std::span<const EmbeddedFile> shader_files();

/// The typeface: regular, then bold.
[[nodiscard]] std::span<const EmbeddedFile> font_files();

}  // namespace strafelab
