#include "tools/solve/nav_graph.hpp"

#include "tools/solve/progress.hpp"

#include <queue>
#include <utility>

namespace strafelab {
namespace {

std::uint64_t passage_key(PlaceKey from, PlaceKey to) {
    return (from * 0x9E3779B97F4A7C15U >> 7U) + from * 31U + to * 0xBF58476D1CE4E5B9U;
}

/// One key for all links between the same two blocks, each of four by four places.
std::uint64_t block_passage_key(PlaceKey from, PlaceKey to) {
    constexpr PlaceKey within_block = 3U | 3U << 20U;
    return ~passage_key(from | within_block, to | within_block);
}

}  // namespace

PlaceKey cell_of(glm::vec3 point, glm::vec3 size) {
    constexpr float half_range = 1 << 18;
    const glm::vec<3, PlaceKey> cell{
        glm::uvec3{glm::clamp(glm::floor(point / size) + half_range, 1.0F, 2.0F * half_range)}};
    return cell.x | cell.y << 20U | cell.z << 40U;
}

void NavGraph::add(const Discoveries& discoveries) {
    if (is_full()) {
        return;
    }
    for (const Place& place : discoveries.places) {
        if (ids_.try_emplace(place.key, static_cast<PlaceId>(places_.size())).second) {
            places_.push_back(place);
            links_.emplace_back();
            ways_out_.push_back(0);
        }
    }
    for (const Crossing& passage : discoveries.passages) {
        const PlaceId from = find(passage.from);
        const PlaceId to = find(passage.to);
        if (from != no_place && to != no_place && wants_passage(passage.from, passage.to)) {
            passages_.insert({passage_key(passage.from, passage.to),
                              block_passage_key(passage.from, passage.to)});
            ++ways_out_[from];
            ++link_count_;
            const glm::vec3 way =
                passage.portal.value_or(places_[to].origin) - places_[from].origin;
            const float length =
                std::max({horizontal_length(way), way.z, 1.0F,
                          (passage.portal ? 0.8F : 0.5F) * passage.seconds * top_speed_});
            links_[to].push_back({from, length, passage.gate, passage.portal});
        }
    }
}

PlaceId NavGraph::find(PlaceKey key) const {
    const auto found = ids_.find(key);
    return found == ids_.end() ? no_place : found->second;
}

bool NavGraph::wants_passage(PlaceKey from, PlaceKey to) const {
    if (!notes_passages || passages_.contains(passage_key(from, to))) {
        return false;
    }
    if (bytes() < room_ / 8 || !passages_.contains(block_passage_key(from, to))) {
        return true;
    }
    // On an open floor any two places are a jump apart, so most jumps have to be left out.
    constexpr std::size_t enough = 6;
    const PlaceId first = find(from);
    const PlaceId second = find(to);
    return first == no_place || second == no_place || ways_out_[first] < enough ||
           links_[second].size() < enough ||
           horizontal_length(places_[first].origin - places_[second].origin) < 2.0F * place_size.x;
}

std::size_t NavGraph::bytes() const {
    // Allow for the spare capacity of vectors and hash tables.
    constexpr std::size_t hashed = 64;
    return places_.size() * (2 * sizeof(Place) + 3 * hashed) + link_count_ * 2 * sizeof(Link) +
           passages_.size() * hashed;
}

EntityId Tracker::gate_here() const {
    const Player& player = bot_.player();
    const EntityId ridden = level_.owners[player.memory.underfoot.body];
    if (ridden != no_entity && level_.entities[ridden].traits.is_gate &&
        bot_.state().entities[ridden].to != level_.entities[ridden].start) {
        return ridden;
    }
    EntityId gate = no_entity;
    const Box here = grown({player.origin, player.origin}, glm::vec3{15.0F});
    level_.bodies.for_each_in(Float4{here.min}, Float4{here.max}, [&](BodyId id) {
        const Entity& entity = level_.owner_of(id);
        const Body& body = level_.bodies[id];
        if (!body.is_zone && entity.traits.is_gate &&
            !(entity.traits.absent_when_off && entity.starts_off) &&
            overlap(here, posed(body.bounds, body.hinge, entity.pose_at(entity.start)))) {
            gate = level_.owners[id];
        }
    });
    return gate;
}

void Tracker::note(PlaceKey from, PlaceKey to, int ticks) {
    if (from != 0 && from != to && graph_.wants_passage(from, to)) {
        const float seconds =
            bot_.seconds() * static_cast<float>(ticks) / static_cast<float>(bot_.ticks());
        discoveries_.passages.push_back({from, to, seconds, portal_, gate_});
    }
}

bool Tracker::follow() {
    constexpr std::size_t stride = 3;
    const Player& player = bot_.player();
    const GameEvents& events = bot_.events();
    if (!portal_ && (events.placed_facing || events.pushed)) {
        portal_ = last_origin_;
    }
    last_origin_ = player.origin;
    if (gate_ == no_entity && level_.bodies.size() > 1 && bot_.ticks() % 2 == 0) {
        gate_ = gate_here();
    }
    if (!bot_.is_held_up()) {
        return false;
    }
    const Foothold now{cell_of(player.origin, place_size), bot_.ticks()};
    const Foothold before = std::exchange(bot_.foothold, now);
    const bool has_flown = now.tick > before.tick + 1;
    if (now.place == before.place) {
        return has_flown;
    }
    if (graph_.find(now.place) == no_place) {
        const EntityId below = level_.owners[player.memory.underfoot.body];
        const bool is_on_floor =
            player.on_ground && (below == no_entity || !level_.entities[below].traits.moves);
        discoveries_.places.push_back(
            {now.place, player.origin, is_on_floor ? player.memory.floor : zero_vector});
    }
    note(before.place, now.place, now.tick - before.tick);

    // Links that span a few places let a distance field point diagonally.
    if (has_flown || portal_ || gate_ != no_entity) {
        run_up_.clear();
    } else if (run_up_.size() >= stride) {
        const Foothold& earlier = run_up_[run_up_.size() - stride];
        note(earlier.place, now.place, now.tick - earlier.tick);
    }
    run_up_.push_back(now);
    portal_.reset();
    gate_ = no_entity;
    return true;
}

DistanceField::DistanceField(const NavGraph& graph, std::span<const PlaceId> ends,
                             const std::vector<bool>& is_open, float toll)
    : steps(graph.places().size()) {
    constexpr float way_round = 4000.0F;
    using Entry = std::pair<float, PlaceId>;
    std::priority_queue<Entry, std::vector<Entry>, std::greater<>> queue;
    for (const PlaceId end : ends) {
        if (end != no_place) {
            steps[end].distance = 0.0F;
            queue.emplace(0.0F, end);
        }
    }
    while (!queue.empty()) {
        const auto [distance, place] = queue.top();
        queue.pop();
        if (distance > steps[place].distance) {
            continue;
        }
        for (const NavGraph::Link& link : graph.links_into(place)) {
            const bool is_shut = link.gate < is_open.size() && !is_open[link.gate];
            const float through =
                distance + link.length + (is_shut ? way_round : 0.0F) + (link.portal ? toll : 0.0F);
            if (through < steps[link.from].distance) {
                steps[link.from] = {through, place, link.portal};
                queue.emplace(through, link.from);
            }
        }
    }
}

}  // namespace strafelab
