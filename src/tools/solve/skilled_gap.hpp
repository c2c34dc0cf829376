#pragma once

#include "tools/measure/edge_jump.hpp"
#include "tools/measure/measure.hpp"

namespace strafelab {

/// It is found by a search, so `fit` cannot aim for it.
constexpr FigureInfo skilled_gap_info{Figure::jump_gap, "skilled_gap", "units",
                                      "The widest level gap that a short search crossed by "
                                      "strafing, from rest on a floor of 512 by 256."};

/// None if a jump never lands.
[[nodiscard]] std::optional<float> skilled_gap(const Settings& settings);

/// The jump that crosses it. None if strafing adds nothing.
[[nodiscard]] std::optional<EdgeJump> skilled_jump(const Settings& settings);

}  // namespace strafelab
