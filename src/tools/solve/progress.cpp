#include "tools/solve/progress.hpp"

#include "base/hash.hpp"
#include "game/game_scene.hpp"
#include "tools/solve/node.hpp"

#include <algorithm>

namespace strafelab {
namespace {

std::uint32_t progress_of(const Entity& entity, const EntityState& state) {
    const bool has_changed = state.gone || state.off != entity.starts_off;
    return std::max(entity.behaviour->progress(entity, state), has_changed ? 1U : 0U);
}

}  // namespace

Progress::Progress(const Level& level, const MapLogic& logic) : level_(level), logic_(logic) {
    for (EntityId id = 0; id < level.entities.size(); ++id) {
        const Entity& entity = level.entities[id];
        const EntityTraits& traits = entity.traits;
        const auto add_if = [id](bool wanted, std::vector<EntityId>& list) {
            if (wanted) {
                list.push_back(id);
            }
        };
        const bool is_touched = traits.is_button || (entity.zone != 0 && traits.is_trigger);
        const bool is_item = entity.prop == Prop::weapon || entity.prop == Prop::power_up;
        add_if(is_item || (logic.matters(id) && (is_touched || entity.is_shootable)), causes);
        add_if(traits.is_button || entity.gives_keys != 0, unlockers);
        add_if(logic.matters(id) && entity.is_shootable, targets);
        add_if((traits.moves && !traits.is_button) || traits.is_ladder, movers);
        add_if(logic.matters(id), watched);
        add_if(logic.matters(id) && (traits.has_progress || traits.fires_once), lasting_);
    }
}

std::uint32_t Progress::course_progress(const GameState& state, int track) {
    const Course& course = state.course;
    return course.track != track ? 0
                                 : static_cast<std::uint32_t>(course.phase) +
                                       static_cast<std::uint32_t>(course.checkpoint);
}

glm::vec3 Progress::middle_of(EntityId id, const GameState& state) const {
    const Entity& entity = level_.entities[id];
    const glm::vec3 place = place_of(entity, state.entities[id], state.time);
    if (entity.body == 0) {
        return entity.zone == 0 || entity.prop != Prop::none
                   ? place
                   : centre(level_.bodies[entity.zone].bounds);
    }
    const Body& body = level_.bodies[entity.body];
    return posed(centre(body.bounds), body.hinge, entity.pose_at(place));
}

bool Progress::is_triggered(EntityId cause, const GameState& state) const {
    const Entity& entity = level_.entities[cause];
    const EntityState& now = state.entities[cause];
    return now.gone || (now.off && entity.prop != Prop::none) ||
           (entity.traits.moves && now.to != entity.start) ||
           entity.behaviour->is_waiting(now, state.time);
}

bool Progress::is_perpetual(EntityId id) const {
    const EntityTraits& traits = level_.entities[id].traits;
    return !traits.is_door && (traits.moves || traits.needs_no_use);
}

bool Progress::is_near(EntityId id, const GameState& state) const {
    constexpr float near = 96.0F;
    const BodyId body = level_.entities[id].body;
    return body != 0 && overlap(grown({state.player.origin, state.player.origin}, glm::vec3{near}),
                                level_.bodies[body].range);
}

TimedState Progress::timed_state(const GameState& state) const {
    Hasher hasher;
    bool is_notable = false;
    const auto note = [&](auto number) {
        hasher.add(number);
        is_notable = true;
    };
    const auto* const firing = std::ranges::find_if(
        state.firings, [this](const Firing& one) { return logic_.matters(one.entity); });
    if (firing != state.firings.end()) {
        note(firing->entity);
    }
    EntityId latest = no_entity;
    double since = 0.0;
    for (EntityId id = state.first_due; id != no_entity; id = state.entities[id].next_due) {
        const Entity& entity = level_.entities[id];
        const EntityState& now = state.entities[id];
        if (logic_.matters(id) && !is_perpetual(id) && now.since >= since &&
            (!entity.traits.moves || now.to != entity.start || now.moving)) {
            latest = id;
            since = now.since;
        }
    }
    if (latest != no_entity) {
        note(latest);
    }
    for (const EntityId id : movers) {
        const Entity& entity = level_.entities[id];
        const EntityState& now = state.entities[id];
        if ((now.moving || now.due != never) && is_near(id, state)) {
            const glm::vec3 place = place_of(entity, now, state.time);
            const glm::vec3 cell = glm::floor(
                (entity.motion.degrees_per_second ? glm::mod(place, 360.0F) : place) / 48.0F);
            note(cell.x + 4096.0F * cell.y);
            note(cell.z);
            // The last few seconds of a wait are worth telling apart.
            note(now.moving ? 0.0 : std::min(std::floor(now.due - state.time), 6.0));
            note(now.phase);
        }
    }
    return {is_notable ? hasher.value() | 1U : 0,
            since > 0.0 ? static_cast<float>(state.time - since) : 0.0F};
}

LastingChanges Progress::lasting_changes(const GameState& state) const {
    LastingChanges changes;
    for (const EntityId id : lasting_) {
        changes.progress += progress_of(level_.entities[id], state.entities[id]);
    }
    for (const EntityId id : unlockers) {
        changes.unlockers_used += is_used(state.entities[id]) ? 1 : 0;
    }
    Hasher hasher;
    hasher.add(state.keys);
    if (const Inventory& held = state.inventory; level_.has_weapons || level_.has_movement_items) {
        for (const bool has : {held.owned[1], held.owned[2], held.owned[3], held.long_jump,
                               state.time < held.quad_until, state.time < held.haste_until,
                               state.time < held.flight_until}) {
            hasher.add(has);
            changes.progress += has ? 1 : 0;
        }
    }
    for (const EntityId id : watched) {
        if (const std::uint64_t lasting = logic_.lasting_state(id, state); lasting != 0) {
            hasher.add(lasting + id);
        }
    }
    changes.signature = hasher.value();
    return changes;
}

}  // namespace strafelab
