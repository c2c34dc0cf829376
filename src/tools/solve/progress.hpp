#pragma once

// What the player has done to a level's entities, as far as a search has to tell states apart.

#include "game/state.hpp"

#include <vector>

namespace strafelab {

struct ProgressSummary {
    std::uint32_t progress = 0;  ///< How much has been opened, taken or passed for good.
    std::uint64_t used =
        0;  ///< A bit for each of `Progress::tools` that has been pressed or taken.
    /// Names what is open only for a while, and how the movers nearby stand. 0 if neither is so.
    std::uint64_t moment = 0;
    float age = 0.0F;  ///< Seconds since that was opened.
};

/// It refers to the level.
class Progress {
public:
    /// With `races`, the course's marks count as progress.
    Progress(const Level& level, bool races);

    [[nodiscard]] ProgressSummary situation(const GameState& state) const;

    /// Whether one of `causes` has just been set off, or has been for good.
    [[nodiscard]] bool is_set_off(EntityId cause, const GameState& state) const;

    /// The middle of an entity's body, or its place.
    [[nodiscard]] glm::vec3 middle_of(EntityId id, const GameState& state) const;

    /// How far the course has got. It grows at each mark.
    [[nodiscard]] static std::uint32_t course_progress(const GameState& state);

    std::vector<EntityId> causes;   ///< What the player can set off, and that does something.
    std::vector<EntityId> tools;    ///< The first 64 buttons and keys.
    std::vector<EntityId> targets;  ///< What can be shot.
    std::vector<EntityId> movers;

private:
    void add_moment(ProgressSummary& situation, const GameState& state) const;

    const Level& level_;
    bool races_;
    std::vector<EntityId> lasting_;
    std::vector<EntityId> timed_;
};

}  // namespace strafelab
