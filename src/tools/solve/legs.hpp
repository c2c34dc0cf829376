#pragma once

// Splits a route into legs. Each leg ends with an event that the rest of the route depends on, such
// as pressing a button.

#include "tools/solve/search_context.hpp"

namespace strafelab {

struct Leg {
    EntityId cause = no_entity;  ///< The leg ends when this entity is triggered.
    /// With no `cause`, it ends at this course progress, or at the goal.
    std::uint32_t progress = 0;
    PlaceKey place = 0;           ///< The last place before its end.
    glm::vec3 aim{0.0F};          ///< Where to head for from there.
    std::vector<bool> is_open{};  ///< For each entity, whether it has done anything by then.
};

/// Leaves an entity in place, but with no targets to fire and no keys to give.
void disarm(Entity& entity);

/// Plays the route to a node from the start, and calls `visit()` after each tick.
void replay(const Node& node, Bot& bot, const std::function<void()>& visit);

/// Finds a route's legs, a little at a time. The search context must outlive it.
class LegFinder {
public:
    LegFinder(SearchContext& context, const Node& route);

    /// Drops one leg if the route still works with that leg's cause disarmed. Returns false if no
    /// leg is left to try.
    bool step();

    [[nodiscard]] const std::vector<Leg>& legs() const { return legs_; }

private:
    [[nodiscard]] bool still_arrives() const;

    SearchContext& context_;
    std::vector<Leg> legs_;
    std::size_t untried_ = 0;
    std::vector<Input> inputs_;
    std::vector<glm::vec3> path_;
    std::optional<Level> without_;
};

}  // namespace strafelab
