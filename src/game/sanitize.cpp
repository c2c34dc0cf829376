#include "game/sanitize.hpp"

#include "game/steps.hpp"

#include <algorithm>
#include <map>
#include <utility>

namespace strafelab {
namespace {

/// Over thirty years. Much later, the clock would be too coarse for a tick.
constexpr double latest_time = 1e9;

void sanitize_entity(EntityState& state, const Entity& entity, const Level& level) {
    if (entity.motion.kind == Motion::Kind::slides) {
        const Box range =
            grown(united(entity.travel, {entity.start, entity.start}), glm::vec3{0.25F});
        state.from = glm::clamp(state.from, range.min, range.max);
        state.to = glm::clamp(state.to, range.min, range.max);
    }
    entity.behaviour->sanitize(state, level);
    state.moving = state.moving && entity.traits.moves;
    state.due = state.due < 0.0 ? never : state.due;
}

bool moves_alike(const Entity& a, const Entity& b) {
    return a.kind == b.kind && a.start == b.start && a.travel.min == b.travel.min &&
           a.travel.max == b.travel.max && a.starts_off == b.starts_off;
}

/// For each entity of one level, the one of the same name in another, or none.
std::vector<EntityId> matches_by_name(const Level& from, const Level& to) {
    std::map<std::string_view, EntityId> by_name;
    for (EntityId id = 0; id < to.entities.size(); ++id) {
        by_name[to.entities[id].name] = id;
    }
    std::vector<EntityId> ids;
    ids.reserve(from.entities.size());
    for (const Entity& entity : from.entities) {
        const auto found = by_name.find(entity.name);
        ids.push_back(found == by_name.end() ? no_entity : found->second);
    }
    return ids;
}

KeySet same_keys(KeySet keys, const Level& from, const Level& to) {
    KeySet same = 0;
    for (std::size_t i = 0; i < to.keys.size(); ++i) {
        const auto old = static_cast<std::size_t>(
            std::find(from.keys.begin(), from.keys.end(), to.keys[i]) - from.keys.begin());
        same |= old < from.keys.size() && (keys >> old & 1U) != 0 ? KeySet{1} << i : 0;
    }
    return same;
}

}  // namespace

void sanitize(GameState& state, const Level& level) {
    sanitize_player(state, level);
    if (!state.dynamics.empty()) {
        state.dynamics[state.dynamics.size() - 1].position = state.player.origin;
    }
    sanitize_world(state, level);
}

void sanitize_player(PlayerState& state, const Level& level) {
    state.spawn = std::min(state.spawn, static_cast<int>(level.spawns.size()) - 1);
    state.gravity = std::clamp(state.gravity, -100.0F, 100.0F);
    state.health.lost = std::max(state.health.lost, 0.0F);
    state.inventory.time_scale = std::clamp(state.inventory.time_scale, 0.0F, greatest_time_scale);
    state.course.checkpoint = std::min(state.course.checkpoint, level.race.checkpoints);
}

void sanitize_world(WorldState& state, const Level& level) {
    state.time = std::clamp(state.time, 0.0, latest_time);
    for (Slot slot = 0; slot < state.dynamics.size(); ++slot) {
        glm::vec3& velocity = state.dynamics[slot].crate.velocity;
        velocity = glm::clamp(velocity, -1e6F, 1e6F);
    }
    state.dynamics.refresh(state.movers_on_grid);

    std::vector<std::pair<double, EntityId>> queue;
    for (EntityId id = 0; id < level.entities.size(); ++id) {
        sanitize_entity(state.entities[id], level.entities[id], level);
        state.entities[id].next_due = no_entity;
        if (state.entities[id].due != never) {
            queue.emplace_back(state.entities[id].due, id);
        }
    }
    std::sort(queue.rbegin(), queue.rend());
    state.first_due = no_entity;
    for (const auto& [due, id] : queue) {
        state.entities[id].next_due = std::exchange(state.first_due, id);
    }

    auto& firings = state.firings;
    firings.remove_if([](const Firing& firing) { return firing.entity == no_entity; });
    std::stable_sort(firings.begin(), firings.end(),
                     [](const Firing& a, const Firing& b) { return a.due < b.due; });
}

GameState carried_over(const GameState& state, const Level& from, const Level& to,
                       const Settings& settings, SceneCache& cache_of_new) {
    const std::vector<EntityId> ids = matches_by_name(from, to);
    const auto renamed = [&ids](EntityId id) { return id == no_entity ? id : ids[id]; };

    GameState next = state;
    next.course = from.course_hash == to.course_hash ? state.course : Course{};
    next.keys = same_keys(state.keys, from, to);
    next.first_due = no_entity;
    next.entities.assign(to.entities.size(), {});
    for (Firing& firing : next.firings) {
        firing.entity = renamed(firing.entity);
    }
    BodyId& floor = next.player.memory.underfoot.body;
    const EntityId ridden = renamed(from.owners[floor]);
    floor = ridden == no_entity ? 0 : to.entities[ridden].body;

    GameEvents unused;
    add_crates(next.dynamics, to);
    TickContext context{next, settings, to, cache_of_new, unused};
    add_own_body(next, context);
    for (Slot old = 0; old < from.crates.size(); ++old) {
        const EntityId id = renamed(from.owners[from.crates[old].body]);
        const Slot slot = id == no_entity ? no_slot : next.dynamics.slot_of(to.entities[id].body);
        if (slot != no_slot) {
            next.dynamics.put(slot, state.dynamics[old].position, next.dynamics[slot].box);
        }
    }
    for (EntityId id = 0; id < to.entities.size(); ++id) {
        reset_entity({context, id});
    }
    for (EntityId old = 0; old < ids.size(); ++old) {
        if (ids[old] != no_entity && moves_alike(from.entities[old], to.entities[ids[old]])) {
            next.entities[ids[old]] = state.entities[old];
            next.entities[ids[old]].corner = renamed(state.entities[old].corner);
        }
    }
    sanitize(next, to);
    if (!next.noclip) {
        free_player(context);
    }
    return next;
}

}  // namespace strafelab
