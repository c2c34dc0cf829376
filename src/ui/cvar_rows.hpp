#pragma once

#include "lab/profile/tuner.hpp"
#include "ui/theme.hpp"

#include <functional>

namespace strafelab {

/// A slider, checkbox or list for each cvar that is `wanted`, under its group's heading.
/// The `crawl` warnings stand by the running cvars. Returns how many rows there were.
int draw_cvar_rows(Tuner& tuner, Notices& notices, const Theme& theme,
                   const std::function<bool(const Cvar&)>& wanted,
                   std::span<const std::string> crawl = {});

}  // namespace strafelab
