#pragma once

// The fields of a scene's state, for hashing and saving. Each visitor is called as `visit(key,
// field)` or, for a number with a meaning, as `visit(key, field, greatest)`, `IsEntityId` or
// `IsBodyId`. Saved scenes hold them in this order, so a change needs a new version in save.cpp.

#include "game/fields.hpp"
#include "scene/scene_data.hpp"

namespace strafelab {

/// Marks a field that holds a `BodyId`.
struct IsBodyId {};

void for_each_box_field(auto& box, auto& visit) {
    visit("min", box.min);
    visit("max", box.max);
}

void for_each_placement_field(auto& placement, auto& visit) {
    visit("position", placement.position);
    visit("axis", placement.axis);
    visit("degrees", placement.degrees);
}

/// Leaves out the id, the layer and a mover's placements.
void for_each_body_field(auto& body, auto& reported, auto& visit) {
    for_each_box_field(body.box, visit);
    for_each_crate_field(body, visit);
    visit("stands_on", body.crate.ground, IsBodyId{});
    visit("push_speed", body.crate.push_speed);
    visit("friction", body.crate.friction);
    visit("mover_speed", body.mover_speed);
    visit("moving", body.is_moving);
    visit("changed", body.is_changed);
    visit("is_trigger", reported.is_trigger);
}

/// Leaves out the `Player`, and the fields of `for_each_rare_game_field`.
void for_each_participant_field(auto& participant, auto& visit) {
    auto& state = participant.state;
    visit("gravity", state.gravity);
    visit("carried", state.carried);
    visit("keys", state.keys);
    visit("no_backing", state.arrival.no_backing);
    visit("held", state.arrival.held);
    visit("knocked_back", state.arrival.knocked_back);
    visit("course", state.course.phase, static_cast<int>(Course::Phase::finished));
    visit("checkpoint", state.course.checkpoint, 1000000);
    visit("splits", state.course.splits, 1000000);
    visit("course_time", state.course.time);
    auto& command = participant.input.command;
    visit("forward", command.forward);
    visit("side", command.side);
    visit("jump", command.jump);
    visit("crouch", command.crouch);
    visit("pitch", command.pitch);
    visit("yaw", command.yaw);
    visit("sprint", command.sprint);
}

}  // namespace strafelab
