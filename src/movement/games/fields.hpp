#pragma once

#include "base/hash.hpp"
#include "movement/games/games.hpp"

#include <variant>

namespace strafelab {

/// Calls `visit(key, field)` for all of a player, or `visit(key, field, greatest)` for an enum. A
/// vector's key is the prefix of its x, y and z keys.
void for_each_player_field(auto& player, auto& visit) {
    auto& memory = player.memory;
    visit("", player.origin);
    visit("v", player.velocity);
    visit("ground", player.on_ground);
    visit("crouched", player.crouched);
    visit("water", player.water_level, 3);
    visit("model", memory.model, static_cast<int>(game_rows.size()) - 1);
    visit("box_width", memory.box_width);
    visit("box_height", memory.box_height);
    visit("jump_armed", memory.jump_armed);
    visit("jump_held", memory.jump_held);
    visit("floor_", memory.floor);
    visit("slick", memory.underfoot.slick);
    visit("wall_ticks", memory.wall_ticks, 1000);
    visit("liquid", memory.liquid, static_cast<int>(Contents::lava));
    visit("lodging", memory.stuck, static_cast<int>(detail::StuckState::squeezed));
    visit("ladder_", memory.ladder.held);
    visit("ladder_left_", memory.ladder.left);
    visit("ladder_rest", memory.ladder.rest);
    std::visit([&visit](auto& own) { own.fields(own, visit); }, memory.game);
}

/// The rare fields that are in version 1 of a saved player.
void for_each_version_1_rare_field(auto& player, auto& visit) {
    auto& memory = player.memory;
    visit("floor_friction", memory.underfoot.friction);
    visit("coyote", memory.coyote);
    visit("air_jumps", memory.air_jumps, 1000);
    visit("launched", memory.launched);
}

/// The same for the fields that most play leaves as they are in a new `Player`.
void for_each_rare_player_field(auto& player, auto& visit) {
    for_each_version_1_rare_field(player, visit);
    visit("carry_remainder_", player.memory.carry_remainder);
    visit("fatigue", player.memory.fatigue);
    visit("knocked", player.memory.knocked);
}

/// A visitor that adds each field to a hash.
[[nodiscard]] inline auto hashing_into(Hasher& hasher) {
    return [&hasher]<class Field>(const char* /*key*/, const Field& field, auto... /*range*/) {
        if constexpr (std::is_same_v<Field, glm::vec3>) {
            hasher.add(field.x);
            hasher.add(field.y);
            hasher.add(field.z);
        } else {
            hasher.add(field);
        }
    };
}

/// Adds nothing while they are all as in a new player, so that a new rare field changes no hash.
void hash_rare_fields(Hasher& hasher, const Player& player);

}  // namespace strafelab
