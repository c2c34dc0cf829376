// What a tick reports. Nothing remembers who is in a trigger: that follows from where the two were
// at the end of the last tick.

#include "scene/scene_data.hpp"

#include <algorithm>
#include <tuple>
#include <utility>

namespace strafelab {
namespace {

Box bounds_now(const DynamicBody& body) {
    return body.layer == 0 ? no_box() : body.bounds();
}

/// Whether a body has been in a box on its straight way through this tick.
bool passes_through(const DynamicBody& body, const Box& box) {
    const glm::vec3 low = box.min - body.box.max - body.path_start;
    const glm::vec3 high = box.max - body.box.min - body.path_start;
    const glm::vec3 way = body.path_end - body.path_start;
    float entry = 0.0F;
    float exit = 1.0F;
    for (int axis = 0; axis < 3; ++axis) {
        if (way[axis] != 0.0F) {
            entry = std::max(entry, std::min(low[axis] / way[axis], high[axis] / way[axis]));
            exit = std::min(exit, std::max(low[axis] / way[axis], high[axis] / way[axis]));
        } else if (low[axis] >= 0.0F || high[axis] <= 0.0F) {
            return false;
        }
    }
    return entry < exit;
}

void report_pair(SceneState& state, Slot visitor, Slot trigger) {
    const DynamicBody& body = state.world.dynamics[visitor];
    const DynamicBody& volume = state.world.dynamics[trigger];
    const bool was_in = intersect(state.reported[visitor].bounds, state.reported[trigger].bounds);
    const bool is_in = intersect(bounds_now(body), bounds_now(volume));
    const bool enters = !was_in && (is_in || (body.layer != 0 && volume.layer != 0 &&
                                              body.path_start != body.path_end &&
                                              passes_through(body, volume.bounds())));
    if (enters) {
        state.trigger_events.push_back({body.id, volume.id, true});
    }
    if ((was_in || enters) && !is_in) {
        state.trigger_events.push_back({body.id, volume.id, false});
    }
}

void report_visitor(SceneState& state, Slot slot) {
    const Dynamics& dynamics = state.world.dynamics;
    const DynamicBody& body = dynamics[slot];
    Box space = united(state.reported[slot].bounds, bounds_now(body));
    if (body.layer != 0) {
        space = united(space, swept_bounds({body.path_start, body.path_end, body.box}));
    }
    if (is_empty(space)) {
        return;
    }
    dynamics.set().for_each_in(space, layer::trigger, body.layer != 0 ? slot : no_slot,
                               [&](Slot trigger) {
                                   if (!dynamics[trigger].is_changed) {
                                       report_pair(state, slot, trigger);
                                   }
                               });
}

/// For a trigger that has itself been added, moved or removed.
void report_changed_trigger(SceneState& state, Slot trigger) {
    const Dynamics& dynamics = state.world.dynamics;
    if (const Box space = united(state.reported[trigger].bounds, bounds_now(dynamics[trigger]));
        !is_empty(space)) {
        dynamics.set().for_each_in(space, layer::boxes, no_slot, [&](Slot visitor) {
            if (!dynamics[visitor].is_changed) {
                report_pair(state, visitor, trigger);
            }
        });
    }
    for (const Slot visitor : dynamics.changed()) {
        if (!state.reported[visitor].is_trigger && !dynamics[visitor].mover) {
            report_pair(state, visitor, trigger);
        }
    }
}

void add_player_events(std::vector<SceneEvent>& events, const Participant& player, BodyId id,
                       const Level& level) {
    using Kind = SceneEvent::Kind;
    const GameEvents& own = player.events;
    const auto lap_time = static_cast<float>(player.state.course.time);
    if (own.message) {
        events.push_back({.kind = Kind::message, .body = id, .text = text_of(*own.message, level)});
    }
    if (own.placed_facing) {
        events.push_back({Kind::teleported, id, 0,
                          own.kept_view ? player.input.command.yaw : *own.placed_facing});
    }
    for (const auto& [happened, kind] : {std::pair{own.course_began, Kind::clock_started},
                                         {own.passed_checkpoint, Kind::checkpoint},
                                         {own.course_finished, Kind::finished}}) {
        if (happened) {
            events.push_back(
                {kind, id, 0, lap_time, player.state.course.track != 0 ? "bonus" : ""});
        }
    }
}

}  // namespace

void report_triggers(SceneState& state) {
    Dynamics& dynamics = state.world.dynamics;
    state.trigger_events.clear();
    for (const Slot slot : state.trigger_count > 0 ? dynamics.changed() : std::span<const Slot>{}) {
        if (state.reported[slot].is_trigger) {
            report_changed_trigger(state, slot);
        } else if (!dynamics[slot].mover) {
            report_visitor(state, slot);
        }
    }
    for (const Slot slot : dynamics.changed()) {
        const DynamicBody& body = dynamics[slot];
        ReportedBody& reported = state.reported[slot];
        reported.bounds = body.mover ? no_box() : bounds_now(body);
        if (body.layer == 0 && std::exchange(reported.is_trigger, false)) {
            --state.trigger_count;
        }
    }
    dynamics.forget_changes();
}

std::vector<SceneEvent> Scene::events() const {
    using Kind = SceneEvent::Kind;
    const Level& level = *data_->level;
    const Dynamics& dynamics = data_->world.dynamics;
    std::vector<SceneEvent> events;
    for (const BlockedMover& blocked : dynamics.blocked) {
        events.push_back({Kind::blocked, blocked.blocker, blocked.mover});
    }
    for (const auto& [id, activator] : data_->log.fired) {
        const Entity& sender = level.entities[id];
        if (const std::string& name = level.group_names[sender.target]; !name.empty()) {
            events.push_back(
                {Kind::fired, activator, sender.body != 0 ? sender.body : sender.zone, 0.0F, name});
        }
    }
    for (const Participant& player : data_->players) {
        add_player_events(events, player, dynamics[player.slot].id, level);
    }

    // The order in which they were found depends on more than the state.
    const auto first = std::ssize(events);
    for (const auto& [body, trigger, entered] : data_->trigger_events) {
        events.push_back({entered ? Kind::entered : Kind::left, body, trigger});
    }
    std::sort(events.begin() + first, events.end(), [](const SceneEvent& a, const SceneEvent& b) {
        return std::tie(a.other, a.body, a.kind) < std::tie(b.other, b.body, b.kind);
    });
    return events;
}

const Events& Scene::events_of(BodyId player) const {
    return data_->participant(player).events.moves;
}

}  // namespace strafelab
