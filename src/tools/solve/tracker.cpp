#include "tools/solve/tracker.hpp"

#include <algorithm>
#include <utility>

namespace strafelab {
namespace {

Box bounds_at(const Level& level, EntityId id, glm::vec3 place) {
    const Entity& entity = level.entities[id];
    const Body& body = level.bodies[entity.body];
    return posed(body.bounds, body.hinge, entity.pose_at(place));
}

bool lies_between(const Box& box, glm::vec3 a, glm::vec3 b) {
    return glm::any(glm::lessThan(glm::min(a, b), box.min) &&
                    glm::greaterThan(glm::max(a, b), box.max));
}

}  // namespace

void Tracker::meet_gate(EntityId id) {
    means_.gate = id;
    is_among_gates_ = true;
    if (std::ranges::count(bot_.approach.gates, id) == 0) {
        bot_.approach.gates.add(id);
    }
}

void Tracker::meet(EntityId id, const Box& player) {
    const Entity& entity = level_.entities[id];
    bool is_near = entity.body == 0 || entity.traits.is_door;
    if (entity.body != 0) {
        const EntityState& state = bot_.state().entities[id];
        const Box at_start = bounds_at(level_, id, entity.start);
        const glm::vec3 origin = bot_.player().origin;
        const bool is_there_at_start = !(entity.traits.absent_when_off && entity.starts_off);
        const bool is_ridden = bot_.player().memory.underfoot.body == entity.body;
        const bool is_inside =
            is_there_at_start && overlap(grown({origin, origin}, glm::vec3{15.0F}), at_start);
        const bool has_come = state.to != entity.start || state.moving || !is_there_at_start;
        if (entity.traits.is_gate && (is_inside || (is_ridden && has_come))) {
            meet_gate(id);
        }
        is_near =
            is_near || overlap(player, at_start) ||
            overlap(player, bounds_at(level_, id, place_of(entity, state, bot_.state().time)));
    }
    if (is_near && std::ranges::count(obstacles_, id) == 0) {
        obstacles_.add(id);
        means_.is_conditional = true;
    }
}

void Tracker::look_around() {
    const Player& player = bot_.player();
    const glm::vec3 from = bot_.events().placed_facing ? player.origin : last_origin_;
    const Box box = grown(swept_bounds({from, player.origin, bot_.box()}), glm::vec3{2.0F});
    level_.bodies.for_each_in(Float4{box.min}, Float4{box.max}, [&](BodyId body) {
        const EntityId id = level_.owners[body];
        const Entity& entity = level_.entities[id];
        if (logic_.is_obstacle(id) && (entity.body == 0 || entity.body == body)) {
            meet(id, box);
        }
    });
    if (const EntityId id = bot_.events().acted; id != no_entity && logic_.is_obstacle(id)) {
        meet(id, box);
        const Entity& entity = level_.entities[id];
        if (entity.zone == 0 || entity.starts_off || entity.master != no_entity ||
            (entity.teleport && entity.teleport->is_dormant)) {
            meet_gate(id);
        }
    }
}

bool Tracker::has_gone_through(EntityId gate, glm::vec3 from) const {
    constexpr float storey = 48.0F;
    const Entity& entity = level_.entities[gate];
    const glm::vec3 to = bot_.player().origin;
    return entity.body == 0 || std::abs(to.z - from.z) > storey ||
           lies_between(bounds_at(level_, gate, entity.start), from, to) ||
           lies_between(bounds_at(level_, gate, bot_.state().entities[gate].to), from, to);
}

void Tracker::leave_gates() {
    Approach& approach = bot_.approach;
    const PlaceKey here = bot_.foothold.place;
    for (const EntityId gate : approach.gates) {
        if (const PlaceId from = graph_.find(approach.from);
            from != no_place && has_gone_through(gate, graph_.places()[from].origin)) {
            discoveries_.gate_passages.push_back({gate, approach.from, here});
        }
    }
    approach = {here};
}

void Tracker::note(PlaceKey from, PlaceKey to, int ticks) {
    if (from != 0 && from != to && graph_.wants_link(from, to, means_)) {
        const float seconds =
            bot_.seconds() * static_cast<float>(ticks) / static_cast<float>(bot_.ticks());
        discoveries_.crossings.push_back({from, to, seconds, means_});
    }
}

bool Tracker::follow() {
    constexpr std::size_t stride = 3;
    const Player& player = bot_.player();
    const GameEvents& events = bot_.events();
    if (!means_.portal && (events.placed_facing || events.pushed)) {
        means_.portal = last_origin_;
    }
    obstacles_.clear();
    is_among_gates_ = false;
    if (!logic_.obstacles().empty()) {
        look_around();
    }
    last_origin_ = player.origin;
    means_.is_walk = means_.is_walk && !events.moves.jumped && !means_.portal &&
                     bot_.ticks() - bot_.foothold.tick <= bot_.ticks_in(0.25F);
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
    if (!is_among_gates_) {
        leave_gates();
    }

    // Links that span a few places let a distance field point diagonally.
    if (has_flown || means_.portal || means_.is_conditional) {
        run_up_.clear();
    } else if (run_up_.size() >= stride) {
        const Foothold& earlier = run_up_[run_up_.size() - stride];
        note(earlier.place, now.place, now.tick - earlier.tick);
    }
    run_up_.push_back(now);
    means_ = {};
    return true;
}

}  // namespace strafelab
