#pragma once

// Tests our movement against a demo, step by step. A step is the movement from one frame to the
// next. It is *exact* if our result is one that the file could have stored as that frame, and
// *close* if it is within 0.25 units and 1 unit/s of such a one.

#include "level/level.hpp"
#include "run/demos/demo.hpp"

#include <array>

namespace strafelab {

/// Why a step is not close. All but the last are those of `Disturbance`, in its order.
constexpr std::array<std::string_view, 8> step_causes{
    "unexplained", "other_player",  "hurt",     "pad",
    "mover",       "lost_commands", "teleport", "needs_map"};

struct FollowReport {
    std::size_t steps = 0;  ///< All in which the player is alive, and moves.
    std::size_t exact = 0;
    std::size_t close = 0;  ///< The exact ones too.
    std::array<std::size_t, step_causes.size()> others{};
    std::string why_no_proof{};  ///< If it is not empty, there are no steps.
};

/// Follows a part by its commands, or by inferring them. `level` may be null: then there is open
/// air, and a flat floor wherever the player stands.
[[nodiscard]] FollowReport follow_demo(const DemoPart& part, DemoFormat format,
                                       const Settings& settings, const Level* level);

/// A .qwd does not say how far its acknowledgements lag, how its server rounds, or whether it has
/// `sv_landingfix`. This finds them by trial, and gives each frame its command's angles.
void match_commands_to_frames(DemoPart& part);

}  // namespace strafelab
