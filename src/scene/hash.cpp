#include "scene/fields.hpp"

#include <strafelab/save.hpp>

namespace strafelab {

std::uint64_t Scene::hash() const {
    const SceneState& state = *data_;
    const WorldState& world = state.world;
    Hasher hasher;
    const auto add = hashing_into(hasher);
    hasher.add(state.settings_hash);
    hasher.add(world.time);
    hasher.add(state.backwards);
    for (EntityId id = 0; id < world.entities.size(); ++id) {
        for_each_entity_field(world.entities[id], add);
        hasher.add(state.log.activators[id]);
    }
    for (const Firing& firing : world.firings) {
        for_each_firing_field(firing, add);
        hasher.add(firing.activator);
    }
    for (const auto& [used, shot, activator] : state.requests) {
        hasher.add(used);
        hasher.add(shot);
        hasher.add(activator);
    }
    for (Slot slot = 0; slot < world.dynamics.size(); ++slot) {
        const DynamicBody& body = world.dynamics[slot];
        hasher.add(body.id);
        hasher.add(body.layer);
        for_each_body_field(body, state.reported[slot], add);
        for_each_box_field(state.reported[slot].bounds, add);
        if (body.mover) {
            for_each_placement_field(body.mover->from, add);
            for_each_placement_field(body.mover->to, add);
        }
    }
    for (const Participant& participant : state.players) {
        hasher.add(hash_of(participant.state.player));
        for_each_participant_field(participant, add);
        if (has_rare_game_fields(participant.state)) {
            for_each_rare_game_field(participant.state, add);
        }
    }
    return hasher.value();
}

}  // namespace strafelab
