#include "game/state.hpp"

#include "base/hash.hpp"
#include "game/fields.hpp"

namespace strafelab {

std::uint64_t hash_of(const GameState& state) {
    Hasher hasher;
    const auto add = hashing_into(hasher);
    for_each_game_field(state, add);
    hasher.add(state.player.memory.underfoot.body);
    hash_rare_fields(hasher, state.player);
    if (state.health != Health{}) {
        for_each_health_field(state.health, add);
    }
    for (const EntityState& entity : state.entities) {
        for_each_entity_field(entity, add);
    }
    for (const Rocket& rocket : state.rockets) {
        for_each_rocket_field(rocket, add);
    }
    for (const Firing& firing : state.firings) {
        for_each_firing_field(firing, add);
    }
    for (const DynamicBody& body : state.dynamics.bodies()) {
        if (body.layer == layer::crate) {
            for_each_crate_field(body, add);
            hasher.add(body.crate.ground);
        }
    }
    return hasher.value();
}

}  // namespace strafelab
