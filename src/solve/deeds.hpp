#pragma once

// What the player has done to a level's machines, as far as a search has to tell states apart.

#include "game/state.hpp"

#include <vector>

namespace strafelab {

struct Situation {
    std::uint32_t wealth = 0;  ///< How much has been opened, taken or passed for good.
    std::uint64_t used = 0;    ///< A bit for each of `Deeds::tools` that has been pressed or taken.
    /// Names what is open only for a while, and how the movers nearby stand. 0 if neither is so.
    std::uint64_t moment = 0;
    float age = 0.0F;  ///< Seconds since that was opened.
};

/// It refers to the level.
class Deeds {
public:
    /// With `races`, the course's marks count as wealth.
    Deeds(const Level& level, bool races);

    [[nodiscard]] Situation situation(const GameState& state) const;

    /// Whether one of `causes` has just been set off, or has been for good.
    [[nodiscard]] bool is_set_off(MachineId cause, const GameState& state) const;

    /// The middle of a machine's body, or its place.
    [[nodiscard]] glm::vec3 middle_of(MachineId id, const GameState& state) const;

    /// How far the course has got. It grows at each mark.
    [[nodiscard]] static std::uint32_t course_progress(const GameState& state);

    std::vector<MachineId> causes;   ///< What the player can set off, and that does something.
    std::vector<MachineId> tools;    ///< The first 64 buttons and keys.
    std::vector<MachineId> targets;  ///< What can be shot.
    std::vector<MachineId> movers;

private:
    void add_moment(Situation& situation, const GameState& state) const;

    const Level& level_;
    bool races_;
    std::vector<MachineId> lasting_;
    std::vector<MachineId> timed_;
};

/// Whether it stays as it is until something else opens it.
[[nodiscard]] bool is_gate(const Machine& machine);

}  // namespace strafelab
