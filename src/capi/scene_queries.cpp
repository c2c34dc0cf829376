// The calls that ask about a scene.

#include "capi/player_structs.hpp"
#include "capi/scene_handle.hpp"

#include <glm/common.hpp>

#include <algorithm>

namespace strafelab::capi {
namespace {

// The two headers list the kinds in the same order, and may only add to the end.
static_assert(static_cast<int>(BodyKind::trigger) == STRAFELAB_BODY_TRIGGER);
static_assert(static_cast<int>(SceneEvent::Kind::finished) == STRAFELAB_EVENT_FINISHED);

void write_list(const std::vector<BodyId>& list, std::uint32_t* bodies, std::uint32_t capacity,
                std::uint32_t* count) {
    require(bodies != nullptr || capacity == 0, "the place for the bodies", "is null");
    present(count, "the place for the count") = static_cast<std::uint32_t>(list.size());
    std::copy_n(list.begin(), std::min(*count, capacity), bodies);
}

void write_hit(const Hit& hit, const Space& space, strafelab_hit* out) {
    *out = {.size = wanted(out, "the hit").size,
            .fraction = hit.fraction,
            .normal = space.direction_out(hit.normal),
            .starts_solid = bit_if(hit.starts_solid, 1),
            .all_solid = bit_if(hit.all_solid, 1),
            .body = hit.body,
            .surface = bits_of(hit.surface),
            .friction = hit.surface.friction};
}

Sweep sweep_in(const strafelab_sweep& sweep, const Space& space) {
    const auto& [x, y, z] = sweep.half_size;
    require(x >= 0.0F && y >= 0.0F && z >= 0.0F, "the sweep's half size",
            "must be numbers from 0 up");
    const glm::vec3 half = glm::abs(space.checked_in(&sweep.half_size, "the sweep's half size"));
    return {space.checked_in(&sweep.from, "the sweep's start"),
            space.checked_in(&sweep.to, "the sweep's end"),
            {-half, half}};
}

}  // namespace
}  // namespace strafelab::capi

using namespace strafelab;
using namespace strafelab::capi;

strafelab_status strafelab_scene_get_settings(const strafelab_scene* scene,
                                              strafelab_settings* settings) {
    return guarded([&] {
        present(settings, "the settings handle").values =
            present(scene, "the scene").scene.settings();
    });
}

strafelab_status strafelab_scene_get_command(const strafelab_scene* scene, uint32_t player,
                                             strafelab_command* command) {
    return guarded([&] {
        const Command& asked = present(scene, "the scene").scene.command(player);
        *command = {.size = wanted(command, "the command").size,
                    .held = bit_if(asked.jump, STRAFELAB_JUMP) |
                            bit_if(asked.crouch, STRAFELAB_CROUCH) |
                            bit_if(asked.sprint, STRAFELAB_SPRINT),
                    .forward = asked.forward,
                    .side = asked.side,
                    .pitch = scene->space.pitch_out(asked.pitch),
                    .yaw = scene->space.yaw_out(asked.yaw)};
    });
}

strafelab_status strafelab_scene_event_count(const strafelab_scene* scene, uint32_t* count) {
    return guarded([&] {
        present(count, "the place for the count") =
            static_cast<std::uint32_t>(present(scene, "the scene").events().size());
    });
}

strafelab_status strafelab_scene_event_at(const strafelab_scene* scene, uint32_t index,
                                          strafelab_event* event) {
    return guarded([&] {
        const strafelab_scene& self = present(scene, "the scene");
        require(index < self.events().size(), "the index", "is past the last event");
        const SceneEvent& found = self.events()[index];
        const bool is_yaw = found.kind == SceneEvent::Kind::teleported;
        *event = {.size = wanted(event, "the event").size,
                  .kind = static_cast<std::uint32_t>(found.kind),
                  .body = found.body,
                  .other = found.other,
                  .value = is_yaw ? self.space.yaw_out(found.value) : found.value,
                  .text = self.lasting(found.text)};
    });
}

strafelab_status strafelab_scene_player_state(const strafelab_scene* scene, uint32_t player,
                                              strafelab_state* state) {
    return guarded([&] {
        const strafelab_scene& self = present(scene, "the scene");
        write_state(self.scene.player(player), self.scene.events_of(player), self.space,
                    wanted(state, "the state"));
    });
}

strafelab_status strafelab_scene_player_ground(const strafelab_scene* scene, uint32_t player,
                                               strafelab_contact* contact) {
    return guarded([&] {
        const strafelab_scene& self = present(scene, "the scene");
        write_contact(self.scene.events_of(player).ground, self.space, contact);
    });
}

strafelab_status strafelab_scene_player_contact(const strafelab_scene* scene, uint32_t player,
                                                uint32_t index, strafelab_contact* contact) {
    return guarded([&] {
        const Contacts& contacts = present(scene, "the scene").scene.events_of(player).contacts;
        require(index < contacts.size(), "the index", "is past the last contact");
        write_contact(contacts[index], scene->space, contact);
    });
}

strafelab_status strafelab_scene_player_camera(const strafelab_scene* scene, uint32_t player,
                                               float pitch, float yaw, float blend,
                                               strafelab_camera* camera) {
    return guarded([&] {
        const Space& space = present(scene, "the scene").space;
        write_camera(scene->camera(player, space.pitch_in(pitch), space.yaw_in(yaw), blend), space,
                     camera);
    });
}

strafelab_status strafelab_scene_lap_time(const strafelab_scene* scene, uint32_t player,
                                          double* seconds) {
    return guarded([&] {
        present(seconds, "the place for the time") =
            present(scene, "the scene").scene.lap_time(player);
    });
}

strafelab_status strafelab_scene_body(const strafelab_scene* scene, uint32_t body,
                                      strafelab_body* info) {
    return guarded([&] {
        const strafelab_scene& self = present(scene, "the scene");
        BodyInfo found = self.scene.body(body);
        if (found.kind == BodyKind::player) {
            found.placement.position -= above_feet;
        }
        *info = {.size = wanted(info, "the body's info").size,
                 .kind = static_cast<std::uint32_t>(found.kind),
                 .placement = self.space.placement_out(found.placement),
                 .bounds = self.space.box_out(found.bounds),
                 .velocity = self.space.out(found.velocity),
                 .is_present = bit_if(found.is_present, 1),
                 .classname = self.lasting(found.classname),
                 .name = self.lasting(found.name)};
    });
}

strafelab_status strafelab_scene_bodies(const strafelab_scene* scene, uint32_t* bodies,
                                        uint32_t capacity, uint32_t* count) {
    return guarded(
        [&] { write_list(present(scene, "the scene").scene.bodies(), bodies, capacity, count); });
}

strafelab_status strafelab_scene_overlaps(const strafelab_scene* scene, const strafelab_box* box,
                                          uint32_t* bodies, uint32_t capacity, uint32_t* count) {
    return guarded([&] {
        const strafelab_scene& self = present(scene, "the scene");
        write_list(self.scene.overlaps(self.space.box_in(box, "the box")), bodies, capacity, count);
    });
}

strafelab_status strafelab_scene_occupants(const strafelab_scene* scene, uint32_t trigger,
                                           uint32_t* bodies, uint32_t capacity, uint32_t* count) {
    return guarded([&] {
        write_list(present(scene, "the scene").scene.occupants(trigger), bodies, capacity, count);
    });
}

strafelab_status strafelab_scene_sweep(const strafelab_scene* scene, const strafelab_sweep* sweep,
                                       uint32_t ignored, strafelab_hit* hit) {
    return guarded([&] {
        const strafelab_scene& self = present(scene, "the scene");
        write_hit(self.scene.sweep(sweep_in(given(sweep, "the sweep"), self.space), ignored),
                  self.space, hit);
    });
}

strafelab_status strafelab_scene_ray(const strafelab_scene* scene, const strafelab_vec3* from,
                                     const strafelab_vec3* to, uint32_t ignored,
                                     strafelab_hit* hit) {
    return guarded([&] {
        const Space& space = present(scene, "the scene").space;
        write_hit(scene->scene.ray(space.checked_in(from, "the ray's start"),
                                   space.checked_in(to, "the ray's end"), ignored),
                  space, hit);
    });
}

strafelab_status strafelab_scene_contents(const strafelab_scene* scene, const strafelab_vec3* point,
                                          uint32_t* contents) {
    return guarded([&] {
        const strafelab_scene& self = present(scene, "the scene");
        present(contents, "the place for the contents") = contents_out(
            self.scene.contents(self.space.checked_in(point, "the point"), Margin::standard));
    });
}

strafelab_status strafelab_scene_save(const strafelab_scene* scene, void* bytes, size_t capacity,
                                      size_t* length) {
    return guarded([&] {
        const std::vector<std::uint8_t> saved = present(scene, "the scene").scene.save();
        require(bytes == nullptr || saved.size() <= capacity, "the place for the bytes",
                "is too small");
        present(length, "the place for the length") = saved.size();
        if (bytes != nullptr) {
            std::ranges::copy(saved, static_cast<std::uint8_t*>(bytes));
        }
    });
}

strafelab_status strafelab_scene_hash(const strafelab_scene* scene, uint64_t* hash) {
    return guarded([&] {
        present(hash, "the place for the hash") = present(scene, "the scene").scene.hash();
    });
}
