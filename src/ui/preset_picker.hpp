#pragma once

#include "lab/lab.hpp"
#include "ui/theme.hpp"

#include <span>
#include <string>

namespace strafelab {

/// A drop-down list of the built-in presets by group, each with how it feels, and then the `saved`.
void draw_preset_picker(Lab& lab, const Theme& theme, std::span<const std::string> saved);

}  // namespace strafelab
