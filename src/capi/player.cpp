#include "capi/handles.hpp"

#include <strafelab/save.hpp>

#include <glm/common.hpp>

#include <algorithm>
#include <cassert>
#include <new>

namespace strafelab::capi {
namespace {

Command command_in(const strafelab_command& command, const Space& space) {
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

void write_state(const strafelab_player& player, strafelab_state& state) {
    const Space space = player.space;
    const Player& now = player.now;
    const Events& events = player.events;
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

void write_contact(const Contact& contact, const Space& space, strafelab_contact* out) {
    *out = {wanted(out, "the contact").size, space.direction_out(contact.normal), contact.body,
            bits_of(contact.surface), contact.surface.friction};
}

strafelab_player::Before before_of(const strafelab_player& player) {
    return {player.now.origin, player.now.velocity, player.view};
}

/// Replaces the player after a teleport or a load, which the camera must not interpolate across.
void replace_player(strafelab_player& player, const Player& arrived) {
    player.now = arrived;
    player.before = before_of(player);
    player.events = {};
}

/// A callback may end this tick half-way, so it is played on a copy.
[[gnu::noinline]] void step_a_copy(strafelab_player& player, const Command& command,
                                   const Settings& settings, const strafelab_world& world) {
    assert(world.callbacks != nullptr || !world.movers.empty());
    Player copy = player.now;
    player.events = world.movers.empty()
                        ? step(copy, command, settings, world.still())
                        : step(copy, command, settings, world.still(), world.movers);
    player.before = before_of(player);
    player.now = copy;
}

}  // namespace
}  // namespace strafelab::capi

using namespace strafelab;
using namespace strafelab::capi;

strafelab_status strafelab_player_create(const strafelab_vec3* feet,
                                         const strafelab_settings* settings,
                                         const strafelab_world* world, strafelab_player** player) {
    return guarded([&] {
        strafelab_player*& made = cleared(player, "the place for the player");
        const Space& space = present(world, "the world").space;
        const Player start = player_at(space.checked_in(feet, "the position") + above_feet,
                                       values_of(settings), *world);
        made = new strafelab_player{space};
        replace_player(*made, start);
    });
}

void strafelab_player_destroy(strafelab_player* player) {
    delete player;
}

strafelab_status strafelab_player_step(strafelab_player* player, const strafelab_command* command,
                                       const strafelab_settings* settings,
                                       const strafelab_world* world, strafelab_state* state) {
    return guarded([=] {
        strafelab_player& self = present(player, "the player");
        const Command asked = command_in(given(command, "the command"), self.space);
        const Settings& values = values_of(settings);
        const strafelab_world& place = present(world, "the world");
        if (state != nullptr) {
            wanted(state, "the state");
        }

        if (place.callbacks || !place.movers.empty()) {
            step_a_copy(self, asked, values, place);
        } else {
            self.before = before_of(self);
            // Made in place, which saves copying the contacts.
            new (&self.events) Events(step(self.now, asked, values, place.shapes, self.cache));
        }
        follow(self.view, self.now, self.events, values);
        if (state != nullptr) {
            write_state(self, *state);
        }
    });
}

strafelab_status strafelab_player_state(const strafelab_player* player, strafelab_state* state) {
    return guarded([&] { write_state(present(player, "the player"), wanted(state, "the state")); });
}

strafelab_status strafelab_player_ground(const strafelab_player* player,
                                         strafelab_contact* contact) {
    return guarded([&] {
        const strafelab_player& self = present(player, "the player");
        write_contact(self.events.ground, self.space, contact);
    });
}

strafelab_status strafelab_player_contact(const strafelab_player* player, uint32_t index,
                                          strafelab_contact* contact) {
    return guarded([&] {
        const Contacts& contacts = present(player, "the player").events.contacts;
        require(index < contacts.size(), "the index", "is past the last contact");
        write_contact(contacts[index], player->space, contact);
    });
}

strafelab_status strafelab_player_camera(const strafelab_player* player,
                                         const strafelab_settings* settings, float pitch, float yaw,
                                         float blend, strafelab_camera* camera) {
    return guarded([&] {
        const strafelab_player& self = present(player, "the player");
        const Space& space = self.space;
        const auto seen_by = [&](const View& view, const Player& who) {
            return camera_of(view, who, space.pitch_in(finite(pitch, "the pitch")),
                             space.yaw_in(finite(yaw, "the yaw")), values_of(settings));
        };
        Player earlier = self.now;
        earlier.origin = self.before.origin;
        earlier.velocity = self.before.velocity;
        const Camera last = seen_by(self.before.view, earlier);
        const Camera next = seen_by(self.view, self.now);
        const float share = std::clamp(finite(blend, "the blend"), 0.0F, 1.0F);
        *camera = {.size = wanted(camera, "the camera").size,
                   .eye = space.out(glm::mix(last.eye, next.eye, share)),
                   .forward = space.direction_out(next.forward),
                   .up = space.direction_out(next.up),
                   .roll = space.roll_out(next.roll),
                   .bob = space.length_out(glm::mix(last.bob, next.bob, share)),
                   .gun_shift = space.out(glm::mix(last.gun_shift, next.gun_shift, share))};
    });
}

strafelab_status strafelab_player_launch(strafelab_player* player, const strafelab_vec3* velocity) {
    return guarded([&] {
        strafelab_player& self = present(player, "the player");
        launch(self.now, self.space.checked_in(velocity, "the velocity"));
    });
}

strafelab_status strafelab_player_teleport(strafelab_player* player, const strafelab_vec3* feet,
                                           float reach, const strafelab_settings* settings,
                                           const strafelab_world* world) {
    bool has_room = true;
    const strafelab_status status = guarded([&] {
        strafelab_player& self = present(player, "the player");
        require(reach >= 0.0F, "the reach", "must be a number from 0 up");
        Player copy = self.now;
        has_room =
            teleport(copy, self.space.checked_in(feet, "the position") + above_feet,
                     values_of(settings), present(world, "the world"), self.space.length_in(reach));
        if (has_room) {
            replace_player(self, copy);
        }
    });
    return has_room ? status : report(STRAFELAB_NO_ROOM, "there is no room for the player");
}

strafelab_status strafelab_player_copy(strafelab_player* player, const strafelab_player* from) {
    return guarded([&] {
        present(player, "the player").now = present(from, "the player to copy").now;
        player->view = from->view;
        player->before = from->before;
        player->events = from->events;
    });
}

strafelab_status strafelab_player_save(const strafelab_player* player, void* bytes, size_t capacity,
                                       size_t* length) {
    return guarded([&] {
        const std::vector<std::uint8_t> saved = save_player(present(player, "the player").now);
        require(bytes != nullptr, "the place for the bytes", "is null");
        require(saved.size() <= capacity, "the place for the bytes", "is too small");
        present(length, "the place for the length") = saved.size();
        std::ranges::copy(saved, static_cast<std::uint8_t*>(bytes));
    });
}

strafelab_status strafelab_player_load(strafelab_player* player, const void* bytes, size_t length) {
    return guarded([&] {
        strafelab_player& self = present(player, "the player");
        require(bytes != nullptr || length == 0, "the saved player", "is null");
        replace_player(self, load_player({static_cast<const std::uint8_t*>(bytes), length}));
    });
}

strafelab_status strafelab_player_hash(const strafelab_player* player, uint64_t* hash) {
    return guarded([&] {
        present(hash, "the place for the hash") = hash_of(present(player, "the player").now);
    });
}
