#pragma once

// Sums up what the player has done to a level's entities, so that a search can tell states apart.

#include "game/state.hpp"

#include <vector>

namespace strafelab {

struct ProgressSummary {
    std::uint32_t progress = 0;  ///< How much has been opened, taken or passed permanently.
    std::uint64_t used =
        0;  ///< A bit for each of `Progress::tools` that has been pressed or taken.
    /// A hash of what is open only for a while, and of where the nearby movers are. 0 if there is
    /// nothing of either kind.
    std::uint64_t timed_state = 0;
    float age = 0.0F;  ///< Seconds since that timed door was opened.
};

/// The level must outlive it.
class Progress {
public:
    /// If `races` is set, passing a checkpoint counts as progress.
    Progress(const Level& level, bool races);

    [[nodiscard]] ProgressSummary summary(const GameState& state) const;

    /// Whether one of `causes` has just been triggered, or has been used up.
    [[nodiscard]] bool is_triggered(EntityId cause, const GameState& state) const;

    /// The middle of an entity's body or, if it has none, its origin.
    [[nodiscard]] glm::vec3 middle_of(EntityId id, const GameState& state) const;

    /// How far the course has got. It grows at each mark.
    [[nodiscard]] static std::uint32_t course_progress(const GameState& state);

    /// The entities that the player can trigger, and that do something.
    std::vector<EntityId> causes;
    std::vector<EntityId> tools;    ///< The first 64 buttons and keys.
    std::vector<EntityId> targets;  ///< What can be shot.
    std::vector<EntityId> movers;

private:
    void add_timed_state(ProgressSummary& summary, const GameState& state) const;

    const Level& level_;
    bool races_;
    std::vector<EntityId> lasting_;
    std::vector<EntityId> timed_;
};

}  // namespace strafelab
