#pragma once

// A route taken apart into legs, each of which ends with something that the rest depends on.

#include "tools/solve/search_context.hpp"

namespace strafelab {

struct Leg {
    EntityId cause = no_entity;   ///< It ends when this is set off,
    std::uint32_t progress = 0;   ///< or the course gets this far, or else at the goal.
    PlaceKey place = 0;           ///< The last before its end.
    glm::vec3 aim{0.0F};          ///< Where to head for from there.
    std::vector<bool> is_open{};  ///< The entities that have done anything by then.
};

/// Leaves it in place, but with nothing to fire or give.
void disarm(Entity& entity);

/// Plays a node's way from the start, and calls `visit()` after each tick.
void replay(const Node& node, Bot& bot, const std::function<void()>& visit);

/// Finds a route's legs, a little at a time. It refers to the search context.
class LegFinder {
public:
    LegFinder(SearchContext& context, const Node& route);

    /// Drops one leg if the route goes the same way when its cause does nothing. Returns false if
    /// there is none left to try.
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
