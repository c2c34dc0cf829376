#pragma once

#include "files/file.hpp"

#include <span>

namespace strafelab {

/// The demo level and the school. The build writes this function.
[[nodiscard]] std::span<const EmbeddedFile> level_files();

}  // namespace strafelab
