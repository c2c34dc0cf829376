#pragma once

#include "game/state.hpp"

#include <span>
#include <vector>

namespace strafelab {

/// Which entities can open or close a way, and which others set those off. An *obstacle* is such an
/// entity: a door that waits for a button, a wall that can be removed, a teleporter that can be
/// switched off. The level must outlive it.
class MapLogic {
public:
    explicit MapLogic(const Level& level);

    [[nodiscard]] const std::vector<EntityId>& obstacles() const { return obstacles_; }
    [[nodiscard]] bool is_obstacle(EntityId id) const { return is_obstacle_[id]; }

    /// For an obstacle or a mark of the course: all the entities that lead to its being used,
    /// removed or unlocked, in order.
    [[nodiscard]] std::span<const EntityId> upstream_of(EntityId id) const { return upstream_[id]; }
    [[nodiscard]] bool is_upstream(EntityId cause, EntityId of) const;

    /// Whether it is an obstacle, or upstream of one.
    [[nodiscard]] bool matters(EntityId id) const { return matters_[id]; }

    /// The middle of the zone or body that a player must touch to set an entity off, if any.
    [[nodiscard]] std::optional<glm::vec3> trigger_point(EntityId id) const;

    /// A hash of the changes to an entity that stay until something undoes them. It is 0 for none.
    [[nodiscard]] std::uint64_t lasting_state(EntityId id, const GameState& state) const;

    /// Whether it is moving or waiting to act, or has a delayed firing on its way.
    [[nodiscard]] static bool is_busy(EntityId id, const GameState& state);

    /// A hash of all that decides what can still be done with an obstacle: its own state, that of
    /// the entities upstream, and the keys that any of them needs.
    [[nodiscard]] std::uint64_t setup_of(EntityId id, const GameState& state) const;

private:
    const Level& level_;
    std::vector<EntityId> obstacles_;
    std::vector<bool> is_obstacle_;
    std::vector<bool> matters_;
    std::vector<std::vector<EntityId>> upstream_;
};

}  // namespace strafelab
