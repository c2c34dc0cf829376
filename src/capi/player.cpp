#include "capi/handles.hpp"
#include "capi/player_structs.hpp"

#include <strafelab/save.hpp>

#include <algorithm>
#include <cassert>
#include <new>

namespace strafelab::capi {
namespace {

/// Replaces the player after a teleport or a load, which the camera must not interpolate across.
void replace_player(strafelab_player& player, const Player& arrived) {
    player.now = arrived;
    player.camera.begin_tick(player.now);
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
    player.camera.begin_tick(player.now);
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
            self.camera.begin_tick(self.now);
            // Made in place, which saves copying the contacts.
            new (&self.events) Events(step(self.now, asked, values, place.shapes, self.cache));
        }
        follow(self.camera.view, self.now, self.events, values);
        if (state != nullptr) {
            write_state(self.now, self.events, self.space, *state);
        }
    });
}

strafelab_status strafelab_player_state(const strafelab_player* player, strafelab_state* state) {
    return guarded([&] {
        const strafelab_player& self = present(player, "the player");
        write_state(self.now, self.events, self.space, wanted(state, "the state"));
    });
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
        const Camera seen =
            self.camera.between_ticks(self.now, values_of(settings), self.space.pitch_in(pitch),
                                      self.space.yaw_in(yaw), blend);
        write_camera(seen, self.space, camera);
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
        player->camera = from->camera;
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
