// The calls that make or change a scene.

#include "capi/player_structs.hpp"
#include "capi/scene_handle.hpp"

namespace strafelab::capi {
namespace {

/// Throws `Error` for a world that is more than shapes.
const World& shapes_of(const strafelab_world* world, const char* name) {
    require(present(world, name).movers.empty(), name, "has movers of its own");
    require(world->callbacks == nullptr, name, "has callbacks, which a scene cannot use");
    return world->shapes;
}

CrateOptions options_in(const strafelab_crate& crate, const Space& space) {
    require(crate.flags < 2 * STRAFELAB_CRATE_FRICTIONLESS, "the crate", "has an unknown flag");
    CrateOptions options;
    if ((crate.flags & STRAFELAB_CRATE_UNPUSHABLE) != 0) {
        options.push_speed = 0.0F;
    } else if (crate.push_speed != 0.0F) {
        options.push_speed = space.length_in(crate.push_speed);
    }
    if ((crate.flags & STRAFELAB_CRATE_FRICTIONLESS) != 0) {
        options.friction = 0.0F;
    } else if (crate.friction != 0.0F) {
        options.friction = crate.friction;
    }
    return options;
}

/// The body of a call that adds one. `add` takes the handle and returns the new number.
template <class Add>
strafelab_status adding(strafelab_scene* scene, std::uint32_t* body, Add add) {
    return guarded([&] {
        const BodyId added = add(present(scene, "the scene"));
        if (body != nullptr) {
            *body = added;
        }
    });
}

/// The body of a call that may find nothing to do. If `attempt` returns false, it is `failure`.
template <class Attempt>
strafelab_status attempting(strafelab_scene* scene, strafelab_status failure, const char* message,
                            Attempt attempt) {
    bool is_done = true;
    const strafelab_status status =
        guarded([&] { is_done = attempt(present(scene, "the scene")); });
    return is_done ? status : report(failure, message);
}

}  // namespace
}  // namespace strafelab::capi

using namespace strafelab;
using namespace strafelab::capi;

strafelab_status strafelab_scene_create(const strafelab_world* world,
                                        const strafelab_settings* settings,
                                        strafelab_scene** scene) {
    return guarded([&] {
        strafelab_scene*& place = cleared(scene, "the place for the scene");
        const Scene start{shapes_of(world, "the world"), values_of(settings)};
        place = new strafelab_scene{world->space, start};
    });
}

strafelab_status strafelab_scene_clone(const strafelab_scene* from, strafelab_scene** scene) {
    return guarded([&] {
        strafelab_scene*& place = cleared(scene, "the place for the scene");
        place = new strafelab_scene{present(from, "the scene to copy")};
    });
}

void strafelab_scene_destroy(strafelab_scene* scene) {
    delete scene;
}

strafelab_status strafelab_scene_set_settings(strafelab_scene* scene,
                                              const strafelab_settings* settings) {
    return guarded([&] { present(scene, "the scene").scene.set_settings(values_of(settings)); });
}

strafelab_status strafelab_scene_add_player(strafelab_scene* scene, const strafelab_vec3* feet,
                                            uint32_t collides, uint32_t* body) {
    return adding(scene, body, [&](strafelab_scene& self) {
        return self.add_player(self.space.checked_in(feet, "the position") + above_feet,
                               collides != 0);
    });
}

strafelab_status strafelab_scene_add_crate(strafelab_scene* scene, const strafelab_crate* crate,
                                           uint32_t* body) {
    return adding(scene, body, [&](strafelab_scene& self) {
        const CrateOptions options = options_in(given(crate, "the crate"), self.space);
        return self.scene.add_crate(self.space.box_in(&crate->box, "the crate's box"), options);
    });
}

strafelab_status strafelab_scene_add_mover(strafelab_scene* scene, const strafelab_world* shape,
                                           const strafelab_placement* placement, uint32_t* body) {
    return adding(scene, body, [&](strafelab_scene& self) {
        return self.scene.add_mover(shapes_of(shape, "the shape"),
                                    self.space.placement_in(placement));
    });
}

strafelab_status strafelab_scene_add_trigger(strafelab_scene* scene, const strafelab_box* box,
                                             uint32_t* body) {
    return adding(scene, body, [&](strafelab_scene& self) {
        return self.scene.add_trigger(self.space.box_in(box, "the trigger's box"));
    });
}

strafelab_status strafelab_scene_remove(strafelab_scene* scene, uint32_t body) {
    return guarded([&] { present(scene, "the scene").remove(body); });
}

strafelab_status strafelab_scene_set_command(strafelab_scene* scene, uint32_t player,
                                             const strafelab_command* command) {
    return guarded([&] {
        strafelab_scene& self = present(scene, "the scene");
        self.scene.set_command(player, command_in(given(command, "the command"), self.space));
    });
}

strafelab_status strafelab_scene_move_to(strafelab_scene* scene, uint32_t mover,
                                         const strafelab_placement* goal, float speed) {
    return guarded([&] {
        strafelab_scene& self = present(scene, "the scene");
        self.scene.move_to(mover, self.space.placement_in(goal), self.space.length_in(speed));
    });
}

strafelab_status strafelab_scene_teleport(strafelab_scene* scene, uint32_t body,
                                          const strafelab_vec3* position, float reach) {
    return attempting(
        scene, STRAFELAB_NO_ROOM, "there is no room for the body", [&](strafelab_scene& self) {
            require(reach >= 0.0F, "the reach", "must be a number from 0 up");
            // As for a lone player, the reach may be infinite.
            return self.teleport(
                body, self.space.checked_in(position, "the position"),
                std::min(self.space.length_in(reach), std::numeric_limits<float>::max()));
        });
}

strafelab_status strafelab_scene_launch(strafelab_scene* scene, uint32_t body,
                                        const strafelab_vec3* velocity) {
    return guarded([&] {
        strafelab_scene& self = present(scene, "the scene");
        self.scene.launch(body, self.space.checked_in(velocity, "the velocity"));
    });
}

strafelab_status strafelab_scene_fire(strafelab_scene* scene, const char* name, uint32_t player) {
    return attempting(scene, STRAFELAB_NO_TARGET, "the map has no entity of that name",
                      [&](strafelab_scene& self) {
                          return self.scene.fire(text_of(name, "the entity's name"), player);
                      });
}

strafelab_status strafelab_scene_shoot(strafelab_scene* scene, uint32_t body, uint32_t player) {
    return attempting(scene, STRAFELAB_NO_TARGET, "that body cannot be shot",
                      [&](strafelab_scene& self) { return self.scene.shoot(body, player); });
}

strafelab_status strafelab_scene_step(strafelab_scene* scene) {
    return guarded([&] { present(scene, "the scene").step(); });
}

strafelab_status strafelab_scene_copy(strafelab_scene* scene, const strafelab_scene* from) {
    return guarded([&] { present(scene, "the scene").copy(present(from, "the scene to copy")); });
}

strafelab_status strafelab_scene_load(strafelab_scene* scene, const void* bytes, size_t length) {
    return guarded([&] {
        require(bytes != nullptr || length == 0, "the saved scene", "is null");
        present(scene, "the scene").load({static_cast<const std::uint8_t*>(bytes), length});
    });
}
