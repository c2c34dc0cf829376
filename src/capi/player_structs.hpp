#pragma once

// The C header's structs about a player, who may be alone or in a scene. These are inline because
// every step of a lone player uses them.

#include "capi/handles.hpp"

#include <algorithm>

namespace strafelab::capi {

[[nodiscard]] inline Command command_in(const strafelab_command& command, const Space& space) {
    // A player may store an angle, and `load_player` refuses huge numbers.
    const float sum = (std::abs(command.forward) + std::abs(command.side)) +
                      (std::abs(command.pitch) + std::abs(command.yaw));
    require(sum <= 1e9F, "the command", "has a number that is not finite, or is absurdly large");
    require(command.held < 2 * STRAFELAB_SPRINT, "the command", "holds an unknown key");
    return {.forward = std::min(std::max(command.forward, -1.0F), 1.0F),
            .side = std::min(std::max(command.side, -1.0F), 1.0F),
            .jump = (command.held & STRAFELAB_JUMP) != 0,
            .crouch = (command.held & STRAFELAB_CROUCH) != 0,
            .pitch = space.pitch_in(command.pitch),
            .yaw = space.yaw_in(command.yaw),
            .sprint = (command.held & STRAFELAB_SPRINT) != 0};
}

inline void write_state(const Player& now, const Events& events, Space space,
                        strafelab_state& state) {
    state.feet = space.out(now.origin - above_feet);
    state.velocity = space.out(now.velocity);
    state.on_ground = bit_if(now.on_ground, 1);
    state.crouched = bit_if(now.crouched, 1);
    state.water_level = static_cast<std::uint32_t>(now.water_level);
    state.events =
        bit_if(events.jumped, STRAFELAB_JUMPED) | bit_if(events.landed, STRAFELAB_LANDED) |
        bit_if(events.hit_wall, STRAFELAB_HIT_WALL) | bit_if(events.bounced, STRAFELAB_BOUNCED) |
        bit_if(events.entered_water, STRAFELAB_ENTERED_WATER) |
        bit_if(events.left_water, STRAFELAB_LEFT_WATER) |
        bit_if(events.squeezed, STRAFELAB_SQUEEZED);
    state.landing_speed = space.length_out(events.landing_speed);
    state.impact_speed = space.length_out(events.impact_speed);
    state.step_height = space.length_out(events.step_height);
    state.turned = space.turn(events.turned);
    state.squeezed_by = events.squeezed_by;
    state.contact_count = static_cast<std::uint32_t>(events.contacts.size());
}

inline void write_contact(const Contact& contact, const Space& space, strafelab_contact* out) {
    *out = {wanted(out, "the contact").size, space.direction_out(contact.normal), contact.body,
            bits_of(contact.surface), contact.surface.friction};
}

inline void write_camera(const Camera& camera, const Space& space, strafelab_camera* out) {
    *out = {.size = wanted(out, "the camera").size,
            .eye = space.out(camera.eye),
            .forward = space.direction_out(camera.forward),
            .up = space.direction_out(camera.up),
            .roll = space.roll_out(camera.roll),
            .bob = space.length_out(camera.bob),
            .gun_shift = space.out(camera.gun_shift)};
}

}  // namespace strafelab::capi
