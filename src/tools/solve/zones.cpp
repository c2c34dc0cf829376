#include "tools/solve/zones.hpp"

#include <algorithm>
#include <numeric>

namespace strafelab {

ForwardLinks::ForwardLinks(const NavGraph& graph) : first_(graph.places().size() + 1) {
    for (PlaceId to = 0; to < place_count(); ++to) {
        for (const NavGraph::Link& link : graph.links_into(to)) {
            ++first_[link.from];
        }
    }
    std::partial_sum(first_.begin(), first_.end(), first_.begin());
    links_.resize(first_.back());
    for (PlaceId to = 0; to < place_count(); ++to) {
        for (const auto& [from, length, means] : graph.links_into(to)) {
            links_[--first_[from]] = {to, means.gate, means.is_walk, means.is_conditional};
        }
    }
}

/// Tarjan's algorithm, with a stack of its own because a level may have a very long path.
std::vector<ZoneId> zones_of(const ForwardLinks& links,
                             const std::function<bool(const ForwardLinks::Link&)>& counts) {
    constexpr std::uint32_t unset = std::numeric_limits<std::uint32_t>::max();
    struct Visit {
        PlaceId place;
        std::uint32_t order;
        std::size_t next_link = 0;
    };
    std::vector<ZoneId> zones(links.place_count(), unset);
    std::vector<std::uint32_t> lowest(links.place_count(), unset);
    std::vector<PlaceId> unassigned;
    std::vector<Visit> path;
    std::uint32_t visited = 0;
    ZoneId next_zone = 0;
    const auto enter = [&](PlaceId place) {
        path.push_back({place, lowest[place] = visited++});
        unassigned.push_back(place);
    };
    for (PlaceId first = 0; first < links.place_count(); ++first) {
        if (lowest[first] == unset) {
            enter(first);
        }
        while (!path.empty()) {
            Visit& visit = path.back();
            const PlaceId place = visit.place;
            if (visit.next_link < links.from(place).size()) {
                const ForwardLinks::Link& link = links.from(place)[visit.next_link];
                if (counts(link) && lowest[link.to] == unset) {
                    enter(link.to);  // This link is looked at again afterwards.
                    continue;
                }
                if (counts(link) && zones[link.to] == unset) {
                    lowest[place] = std::min(lowest[place], lowest[link.to]);
                }
                ++visit.next_link;
                continue;
            }
            if (lowest[place] == visit.order) {
                for (; zones[place] == unset; unassigned.pop_back()) {
                    zones[unassigned.back()] = next_zone;
                }
                ++next_zone;
            }
            path.pop_back();
        }
    }
    return zones;
}

}  // namespace strafelab
