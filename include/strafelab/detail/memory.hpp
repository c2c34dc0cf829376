#pragma once

// Not part of the public interface: anything here may change in any release. (The sandbox saves
// these fields in run files, under the fixed keys of src/game/state_text.cpp.)

#include <strafelab/collider.hpp>
#include <strafelab/settings.hpp>

#include <glm/vec3.hpp>

#include <array>
#include <cstdint>

namespace strafelab::detail {

/// The answer to the last ground test, in case the same is asked again. Losing it changes nothing.
struct GroundTest {
    std::uint64_t world = 0;  ///< The fingerprint of the `World` that gave it; 0 for none.
    glm::vec3 origin{0.0F};
    Hit below;
};

/// The brushes of a `World` that are in a box around the player. Losing it changes nothing.
struct Nearby {
    std::uint64_t world = 0;  ///< Its fingerprint; 0 for none.
    std::array<float, 4> low{1.0F, 1.0F, 1.0F, 1.0F};
    std::array<float, 4> high{};  ///< Below `low` if nothing is known.
    std::uint32_t solids = 0;     ///< How many of `brushes` are, from the front.
    std::uint32_t liquids = 0;    ///< The same, from the back.
    std::array<std::uint32_t, 24> brushes{};
};

/// What the movement models carry from tick to tick besides the public fields of `Player`.
struct MoveMemory {
    // The rules and the box of the last tick, to notice a switch. The box is 0 before tick 1.
    Model model = Model::standard;
    float box_width = 0.0F;
    float box_height = 0.0F;

    bool jump_armed = true;    ///< The key has been released since the last jump.
    bool jump_held = false;    ///< In the last tick.
    float jump_buffer = 0.0F;  ///< Seconds for which an early tap still counts.
    bool cradled = false;      ///< Held up by steep slopes.
    glm::vec3 floor{0.0F};     ///< Normal of the floor last touched this tick, or zero.
    int wall_ticks = 0;        ///< Ticks for which an impact is still covered.
    Contents liquid = Contents::empty;

    // Timers run in their game's own unit: seconds, Quake II's counts or Quake III's ms.
    float water_jump = 0.0F;
    float landing = 0.0F;

    GroundTest ground_test;
    Nearby nearby;

    // Quake only.
    glm::vec3 body_angles{0.0F};  ///< Pitch, yaw and lean, in degrees.
    glm::vec3 ledge_push{0.0F};
    glm::vec3 last_free{0.0F};
};

/// What the camera carries from tick to tick.
struct ViewMemory {
    double bob_phase = 0.0;   ///< 0 to 1.
    float step_lag = 0.0F;    ///< Units that the eye is still below its place after a step.
    float crouch_dip = 0.0F;  ///< Units that crouching has lowered the eye so far.
};

}  // namespace strafelab::detail
