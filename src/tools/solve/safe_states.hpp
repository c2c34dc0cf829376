#pragma once

#include "tools/solve/search_context.hpp"
#include "tools/solve/zones.hpp"

namespace strafelab {

/// Tells quickly that the exit can be reached from a state, by the routes to it that are known.
/// A state is safe if links that no obstacle affects lead from its place to a point of such a
/// route, and each obstacle on the rest of that route is either already as the route met it, or
/// set up just as it was at that point. Its arguments must outlive it.
class SafeStates {
public:
    /// What the rest of a route asks of an obstacle.
    struct Need {
        EntityId obstacle = no_entity;
        std::uint64_t setup = 0;             ///< `MapLogic::setup_of` it, at the point.
        std::optional<std::uint64_t> met{};  ///< Its `lasting_state` when met, if it was at rest.
    };

    struct Point {
        PlaceKey place = 0;
        std::vector<Need> needs{};
        Course course{};
    };

    SafeStates(SearchContext& context, const NavGraph& graph) : context_(context), graph_(graph) {}

    /// Takes in the links that the graph has gained. Call it before anything else.
    void refresh();

    void add(Point point);

    /// Adds the points of a route, which ends with these needs still to be met.
    void add_route(const Node& first, const Node& last, const std::vector<Need>& needs_at_end);

    /// A point that makes the state safe; null if there is none.
    [[nodiscard]] const Point* find(PlaceKey place, const GameState& state) const;

    /// The points that would do for this state, if it could get to them.
    [[nodiscard]] std::vector<glm::vec3> points_for(const GameState& state) const;

    /// The same for all places between which a player can go freely; none for an unknown place.
    [[nodiscard]] std::optional<ZoneId> zone_of(PlaceKey place) const;

    /// For each place, whether any links at all lead from it to a point.
    [[nodiscard]] std::vector<bool> places_with_a_way_out() const;

private:
    void spread(std::size_t point);
    [[nodiscard]] bool meets(const Point& point, const GameState& state,
                             KeyTable<std::uint64_t>& setups) const;

    SearchContext& context_;
    const NavGraph& graph_;
    std::vector<Point> points_;
    std::vector<ZoneId> zones_;
    std::vector<std::vector<ZoneId>> zones_before_;
    std::vector<std::vector<std::uint32_t>> points_ahead_;  ///< For each zone.
};

}  // namespace strafelab
