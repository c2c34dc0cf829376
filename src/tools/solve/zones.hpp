#pragma once

// Views of a nav graph as it is at one moment, for reasoning about where its links lead.

#include "tools/solve/nav_graph.hpp"

#include <functional>

namespace strafelab {

/// The links of a nav graph, stored with the place that they leave.
class ForwardLinks {
public:
    struct Link {
        PlaceId to = no_place;
        EntityId gate = no_entity;
        bool is_walk = false;
        bool is_conditional = false;
    };

    explicit ForwardLinks(const NavGraph& graph);

    [[nodiscard]] std::size_t place_count() const { return first_.size() - 1; }
    [[nodiscard]] std::span<const Link> from(PlaceId place) const {
        return std::span{links_}.subspan(first_[place], first_[place + 1] - first_[place]);
    }

private:
    std::vector<std::uint32_t> first_;
    std::vector<Link> links_;
};

using ZoneId = std::uint32_t;

/// Divides the places into zones, in each of which the links that `counts` lead from any place to
/// any other: the strongly connected components. Returns each place's zone.
[[nodiscard]] std::vector<ZoneId>
zones_of(const ForwardLinks& links, const std::function<bool(const ForwardLinks::Link&)>& counts);

}  // namespace strafelab
