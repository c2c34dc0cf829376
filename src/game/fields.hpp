#pragma once

// Each field of a game's state, with its key, for hashing and saving. Users' files hold these keys,
// and enums by their order: add to them, but change none.

#include "game/state.hpp"
#include "movement/games/fields.hpp"

namespace strafelab {

/// Passed in place of a field's greatest value, to mark a field that holds an `EntityId`.
struct IsEntityId {};

/// Leaves out the lists, the health, the rare fields and `underfoot.body`.
void for_each_game_field(auto& state, auto& visit) {
    for_each_player_field(state.player, visit);
    visit("time", state.time);
    visit("spawn", state.spawn);
    visit("noclip", state.noclip);
    visit("movers_on_grid", state.movers_on_grid);
    visit("gravity", state.gravity);
    visit("carried_", state.carried);
    visit("keys", state.keys);
    visit("no_backing", state.arrival.no_backing);
    visit("held", state.arrival.held);
    visit("knocked_back", state.arrival.knocked_back);
    visit("course", state.course.phase, static_cast<int>(Course::Phase::finished));
    visit("checkpoint", state.course.checkpoint);
    visit("splits", state.course.splits);
    visit("course_time", state.course.time);
    visit("reload", state.reload);
}

void for_each_health_field(auto& health, auto& visit) {
    visit("health_lost", health.lost);
    visit("health_bonus_since", health.bonus_since);
    visit("next_burn", health.next_burn);
    visit("suit_until", health.suit_until);
}

/// The fields of a `PlayerState` that only some maps change. They are hashed only once they have.
void for_each_rare_game_field(auto& state, auto& visit) {
    constexpr int last_weapon = weapon_count - 1;
    constexpr std::array owned_keys{"", "has_rocket", "has_grenade", "has_plasma"};
    constexpr std::array rounds_keys{"", "rockets", "grenades", "cells"};
    auto& inventory = state.inventory;
    visit("track", state.course.track, most_tracks);
    visit("stage", state.course.stage, most_stages);
    for (std::size_t weapon = 1; weapon < weapon_count; ++weapon) {
        visit(owned_keys[weapon], inventory.owned[weapon]);
        visit(rounds_keys[weapon], inventory.rounds[weapon], Inventory::endless);
    }
    visit("weapon", inventory.held, last_weapon);
    visit("next_weapon", inventory.wanted, last_weapon);
    visit("weapon_clock", inventory.weapon_clock);
    visit("quad_until", inventory.quad_until);
    visit("haste_until", inventory.haste_until);
    visit("flight_until", inventory.flight_until);
    visit("long_jump", inventory.long_jump);
    visit("time_scale", inventory.time_scale);
    visit("jump_barred", inventory.jump_barred);
    visit("crouch_barred", inventory.crouch_barred);
}

[[nodiscard]] inline bool has_rare_game_fields(const PlayerState& state) {
    return state.course.track != 0 || state.course.stage != 0 || state.inventory != Inventory{};
}

void for_each_missile_field(auto& missile, auto& visit) {
    visit("", missile.position);
    visit("d", missile.direction);
    visit("life", missile.life);
}

/// Those that the lab's own rockets do not use.
void for_each_rare_missile_field(auto& missile, auto& visit) {
    visit("weapon", missile.weapon, int{weapon_count - 1});
    visit("quad", missile.has_quad);
}

void for_each_firing_field(auto& firing, auto& visit) {
    visit("due", firing.due);
    visit("of", firing.entity, IsEntityId{});
}

/// Not `crate.ground`, which is a body.
void for_each_crate_field(auto& body, auto& visit) {
    visit("", body.position);
    visit("v", body.crate.velocity);
    visit("ground", body.crate.on_ground);
    visit("awake", body.crate.is_awake);
}

/// Not its place on the think queue, which follows from `due`.
void for_each_entity_field(auto& entity, auto& visit) {
    visit("since", entity.since);
    visit("due", entity.due);
    visit("touched", entity.touched);
    visit("from_", entity.from);
    visit("to_", entity.to);
    visit("corner", entity.corner, IsEntityId{});
    visit("count", entity.count);
    visit("phase", entity.phase, 15);
    visit("moving", entity.moving);
    visit("off", entity.off);
    visit("gone", entity.gone);
}

}  // namespace strafelab
