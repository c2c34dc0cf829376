#pragma once

#include "tools/solve/bot.hpp"
#include "tools/solve/nav_graph.hpp"

namespace strafelab {

/// The distance from every place to one end place, along the links of a nav graph.
struct DistanceField {
    static constexpr float far = std::numeric_limits<float>::infinity();

    struct Step {
        float distance = far;
        PlaceId next = no_place;
        std::optional<glm::vec3> portal{};
    };

    struct Rules {
        /// For each entity. A link through a gate that is not open counts as a long detour.
        std::vector<bool> is_open;
        float portal_cost = 0.0F;  ///< The extra cost of a link through a portal.
        float jump_toll = 0.0F;    ///< And of a jump or a drop.
        /// If it is set, places that are much farther from the end than this one are left out.
        PlaceId needed_from = no_place;
    };

    DistanceField(const NavGraph& graph, PlaceId end, const Rules& rules);
    DistanceField() = default;

    [[nodiscard]] float distance(PlaceId place) const {
        return place < steps.size() ? steps[place].distance : far;
    }

    /// The first point at least `ahead` farther along the field from a bot or, past the end,
    /// `last_aim`.
    [[nodiscard]] glm::vec3 aim_along(const NavGraph& graph, const Bot& bot, float ahead,
                                      glm::vec3 last_aim) const;

    std::vector<Step> steps;
};

/// For each entity, whether it has done anything since the start.
[[nodiscard]] std::vector<bool> changed_entities(const GameState& state, const GameState& start);

}  // namespace strafelab
