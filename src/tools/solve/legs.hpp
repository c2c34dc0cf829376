#pragma once

// Splits a route into legs. Each leg ends with an event that the rest of the route depends on, such
// as pressing a button.

#include "tools/solve/search_context.hpp"

namespace strafelab {

struct Leg {
    EntityId cause = no_entity;  ///< The leg ends when this entity is triggered.
    /// With no `cause`, it ends at this `SearchContext::stage_of`, or at the goal.
    std::uint32_t stage = 0;
    PlaceKey place = 0;           ///< The last place before its end.
    glm::vec3 aim{0.0F};          ///< Where to head for from there.
    std::vector<bool> is_open{};  ///< For each entity, whether it has done anything by then.
};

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
