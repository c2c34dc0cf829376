#pragma once

// Sums up what the player has done to a level's entities, so that a search can tell states apart.

#include "tools/solve/map_logic.hpp"

#include <vector>

namespace strafelab {

/// The progress that a checkpoint or a `--via` point is worth, which is more than all else.
constexpr std::uint32_t progress_of_a_stage = 1U << 12U;

/// The changes to a level that stay.
struct LastingChanges {
    std::uint32_t progress = 0;   ///< How much has been opened, taken or passed.
    int unlockers_used = 0;       ///< How many buttons and keys have been pressed or taken.
    std::uint64_t signature = 0;  ///< A hash of those changes that can open or close a way.
};

/// What is under way in a level.
struct TimedState {
    /// A hash of what is open only for a while or is about to fire, and of where the nearby movers
    /// are. 0 if there is nothing of those kinds.
    std::uint64_t key = 0;
    float age = 0.0F;  ///< Seconds since that timed door was opened.
};

/// Its arguments must outlive it.
class Progress {
public:
    Progress(const Level& level, const MapLogic& logic);

    [[nodiscard]] LastingChanges lasting_changes(const GameState& state) const;
    [[nodiscard]] TimedState timed_state(const GameState& state) const;

    /// Whether one of `causes` has just been triggered, or has been used up.
    [[nodiscard]] bool is_triggered(EntityId cause, const GameState& state) const;

    /// Whether an entity that is busy goes on by itself for ever, as a train or a timer may.
    [[nodiscard]] bool is_perpetual(EntityId id) const;

    /// Whether a mover is near enough for the player to use it.
    [[nodiscard]] bool is_near(EntityId id, const GameState& state) const;

    /// The middle of an entity's body or zone or, if it has neither, its origin.
    [[nodiscard]] glm::vec3 middle_of(EntityId id, const GameState& state) const;

    /// How far a lap of that track has got. It grows at each mark.
    [[nodiscard]] static std::uint32_t course_progress(const GameState& state, int track);

    /// The entities that the player can trigger, and that do something.
    std::vector<EntityId> causes;
    std::vector<EntityId> unlockers;  ///< The buttons and keys.
    std::vector<EntityId> targets;    ///< What can be shot.
    std::vector<EntityId> movers;
    std::vector<EntityId> watched;  ///< All that `MapLogic::matters`.

private:
    const Level& level_;
    const MapLogic& logic_;
    std::vector<EntityId> lasting_;
};

}  // namespace strafelab
