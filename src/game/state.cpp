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
    if (has_rare_game_fields(state)) {
        for_each_rare_game_field(state, add);
    }
    for (const Missile& missile : state.missiles) {
        for_each_missile_field(missile, add);
        if (missile.weapon != Weapon::none) {
            for_each_rare_missile_field(missile, add);
        }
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
