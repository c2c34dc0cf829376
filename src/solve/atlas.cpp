#include "solve/atlas.hpp"

#include "solve/deeds.hpp"

#include <queue>
#include <utility>

namespace strafelab {
namespace {

std::uint64_t passage_key(PlaceKey from, PlaceKey to) {
    return (from * 0x9E3779B97F4A7C15U >> 7U) + from * 31U + to * 0xBF58476D1CE4E5B9U;
}

/// The same for all passages between two blocks of four places by four.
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

void Atlas::add(const Sightings& sightings) {
    if (is_full()) {
        return;
    }
    for (const Place& place : sightings.places) {
        if (ids_.try_emplace(place.key, static_cast<PlaceId>(places_.size())).second) {
            places_.push_back(place);
            links_.emplace_back();
            ways_out_.push_back(0);
        }
    }
    for (const Crossing& passage : sightings.passages) {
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

PlaceId Atlas::find(PlaceKey key) const {
    const auto found = ids_.find(key);
    return found == ids_.end() ? no_place : found->second;
}

bool Atlas::wants_passage(PlaceKey from, PlaceKey to) const {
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

std::size_t Atlas::bytes() const {
    // With the room that a list or a table may have to spare.
    constexpr std::size_t hashed = 64;
    return places_.size() * (2 * sizeof(Place) + 3 * hashed) + link_count_ * 2 * sizeof(Link) +
           passages_.size() * hashed;
}

MachineId Tracker::gate_here() const {
    const Player& player = pilot_.player();
    const MachineId ridden = level_.owners[player.memory.underfoot.body];
    if (ridden != no_machine && is_gate(level_.machines[ridden]) &&
        pilot_.state().machines[ridden].to != level_.machines[ridden].start) {
        return ridden;
    }
    MachineId gate = no_machine;
    const Box here = grown({player.origin, player.origin}, glm::vec3{15.0F});
    level_.bodies.for_each_in(Float4{here.min}, Float4{here.max}, [&](BodyId id) {
        const Machine& machine = level_.owner_of(id);
        const Body& body = level_.bodies[id];
        if (!body.is_zone && is_gate(machine) && !(machine.is<Wall>() && machine.starts_off) &&
            overlap(here, posed(body.bounds, body.hinge, machine.pose_at(machine.start)))) {
            gate = level_.owners[id];
        }
    });
    return gate;
}

void Tracker::note(PlaceKey from, PlaceKey to, int ticks) {
    if (from != 0 && from != to && atlas_.wants_passage(from, to)) {
        const float seconds =
            pilot_.seconds() * static_cast<float>(ticks) / static_cast<float>(pilot_.ticks());
        sightings_.passages.push_back({from, to, seconds, portal_, gate_});
    }
}

bool Tracker::follow() {
    constexpr std::size_t stride = 3;
    const Player& player = pilot_.player();
    const Happenings& happenings = pilot_.happenings();
    if (!portal_ && (happenings.placed_facing || happenings.pushed)) {
        portal_ = last_origin_;
    }
    last_origin_ = player.origin;
    if (gate_ == no_machine && level_.bodies.size() > 1 && pilot_.ticks() % 2 == 0) {
        gate_ = gate_here();
    }
    if (!pilot_.is_held_up()) {
        return false;
    }
    const Foothold now{cell_of(player.origin, place_size), pilot_.ticks()};
    const Foothold before = std::exchange(pilot_.foothold, now);
    const bool has_flown = now.tick > before.tick + 1;
    if (now.place == before.place) {
        return has_flown;
    }
    if (atlas_.find(now.place) == no_place) {
        const MachineId below = level_.owners[player.memory.underfoot.body];
        const bool is_on_floor =
            player.on_ground && (below == no_machine || level_.machines[below].is<Wall>() ||
                                 level_.machines[below].is<Conveyor>());
        sightings_.places.push_back(
            {now.place, player.origin, is_on_floor ? player.memory.floor : zero_vector});
    }
    note(before.place, now.place, now.tick - before.tick);

    // Passages over a few places let a field point between the axes.
    if (has_flown || portal_ || gate_ != no_machine) {
        run_up_.clear();
    } else if (run_up_.size() >= stride) {
        const Foothold& earlier = run_up_[run_up_.size() - stride];
        note(earlier.place, now.place, now.tick - earlier.tick);
    }
    run_up_.push_back(now);
    portal_.reset();
    gate_ = no_machine;
    return true;
}

DistanceField::DistanceField(const Atlas& atlas, std::span<const PlaceId> ends,
                             const std::vector<bool>& is_open, float toll)
    : steps(atlas.places().size()) {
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
        for (const Atlas::Link& link : atlas.links_into(place)) {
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
