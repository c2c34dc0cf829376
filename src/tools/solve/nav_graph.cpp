#include "tools/solve/nav_graph.hpp"

#include "base/hash.hpp"

#include <algorithm>

namespace strafelab {
namespace {

/// One key for all links between the same two blocks, each of four by four places.
std::uint64_t block_link_key(PlaceKey from, PlaceKey to, const LinkInfo& means) {
    constexpr PlaceKey within_block = 3U | 3U << 20U;
    Hasher hasher;
    hasher.add(from | within_block);
    hasher.add(to | within_block);
    hasher.add(means.is_walk);
    return hasher.value();
}

}  // namespace

PlaceKey cell_of(glm::vec3 point, glm::vec3 size) {
    constexpr float half_range = 1 << 18;
    const glm::vec<3, PlaceKey> cell{
        glm::uvec3{glm::clamp(glm::floor(point / size) + half_range, 1.0F, 2.0F * half_range)}};
    return cell.x | cell.y << 20U | cell.z << 40U;
}

void NavGraph::add_place(const Place& place) {
    if (!is_full() && ids_.try_emplace(place.key, static_cast<PlaceId>(places_.size())).second) {
        places_.push_back(place);
        links_.emplace_back();
        ways_out_.push_back(0);
    }
}

void NavGraph::add_link(PlaceId to, const Link& link) {
    if (link.from != no_place && to != no_place && !is_full() &&
        wants_link(places_[link.from].key, places_[to].key, link.means)) {
        linked_blocks_.insert(block_link_key(places_[link.from].key, places_[to].key, link.means));
        ++ways_out_[link.from];
        ++link_count_;
        std::erase_if(links_[to], [&link](const Link& old) { return old.from == link.from; });
        links_[to].push_back(link);
    }
}

void NavGraph::add_gate_passage(const GatePassage& passage) {
    constexpr int most_alike = 2;
    const PlaceId from = find(passage.from);
    const PlaceId to = find(passage.to);
    if (from == no_place || to == no_place) {
        return;
    }
    const glm::vec3 way = places_[to].origin - places_[from].origin;
    const glm::vec3 heading = glm::round(unit(way));
    Hasher hasher;
    hasher.add(passage.gate);
    hasher.add(heading.x + 3.0F * heading.y + 9.0F * heading.z);
    if (int& count = passage_counts_[hasher.value()]; count < most_alike) {
        ++count;
        gate_passages_.push_back(passage);
    }
}

void NavGraph::add(const Discoveries& discoveries) {
    for (const Place& place : discoveries.places) {
        add_place(place);
    }
    for (const Crossing& crossing : discoveries.crossings) {
        const PlaceId from = find(crossing.from);
        const PlaceId to = find(crossing.to);
        if (from != no_place && to != no_place) {
            const std::optional<glm::vec3>& portal = crossing.means.portal;
            const glm::vec3 way = portal.value_or(places_[to].origin) - places_[from].origin;
            const float length = std::max({horizontal_length(way), way.z, 1.0F,
                                           (portal ? 0.8F : 0.5F) * crossing.seconds * top_speed_});
            add_link(to, {from, length, crossing.means});
        }
    }
    for (const GatePassage& passage : discoveries.gate_passages) {
        add_gate_passage(passage);
    }
}

void NavGraph::add(const NavGraph& other) {
    for (const Place& place : other.places_) {
        add_place(place);
    }
    for (PlaceId to = 0; to < other.places_.size(); ++to) {
        for (const Link& link : other.links_[to]) {
            add_link(find(other.places_[to].key),
                     {find(other.places_[link.from].key), link.length, link.means});
        }
    }
    for (const GatePassage& passage : other.gate_passages_) {
        add_gate_passage(passage);
    }
}

PlaceId NavGraph::find(PlaceKey key) const {
    const auto found = ids_.find(key);
    return found == ids_.end() ? no_place : found->second;
}

PlaceId NavGraph::nearest(glm::vec3 point) const {
    const auto found = std::ranges::min_element(places_, {}, [point](const Place& place) {
        return glm::dot(place.origin - point, place.origin - point);
    });
    return places_.empty() ? no_place : static_cast<PlaceId>(found - places_.begin());
}

bool NavGraph::wants_link(PlaceKey from, PlaceKey to, const LinkInfo& means) const {
    const PlaceId first = find(from);
    const PlaceId second = find(to);
    if (first == no_place || second == no_place) {
        return true;
    }
    if (const auto known = std::ranges::find(links_[second], first, &Link::from);
        known != links_[second].end()) {
        return means.is_walk && !known->means.is_walk;
    }
    // On an open floor any two places are a jump apart, so most jumps have to be left out.
    constexpr std::size_t enough = 6;
    return link_count_ < dense_links_ || ways_out_[first] < enough ||
           links_[second].size() < enough ||
           horizontal_length(places_[first].origin - places_[second].origin) <
               2.0F * place_size.x ||
           !linked_blocks_.contains(block_link_key(from, to, means));
}

std::size_t NavGraph::bytes() const {
    // Allow for the spare capacity of vectors and hash tables.
    constexpr std::size_t hashed = 64;
    return places_.size() * (2 * sizeof(Place) + 3 * hashed) + link_count_ * sizeof(Link) * 3 / 2 +
           linked_blocks_.size() * hashed;
}

}  // namespace strafelab
