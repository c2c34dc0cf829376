#pragma once

// What another engine's character controller needs in order to follow our player. All lengths are
// in our units.

#include <strafelab/movement.hpp>

#include <functional>
#include <span>
#include <vector>

namespace strafelab::bench {

/// A static world.
struct Scenery {
    std::vector<Box> boxes;
    std::vector<std::vector<glm::vec3>> hulls;  ///< The corners of each.
    std::vector<glm::vec3> points;              ///< Of one mesh.
    std::vector<std::uint32_t> indices;
};

/// Where our player went.
struct Route {
    struct Stride {
        glm::vec3 from{0.0F};  ///< The middle of the box.
        glm::vec3 way{0.0F};
        bool is_walking = false;  ///< It begins and ends on the ground.
    };

    Box box;
    float dt = 0.0F;
    float gravity = 0.0F;
    float step_height = 0.0F;
    std::vector<Stride> strides;
};

[[nodiscard]] inline Route route_of(Player player, std::span<const Command> commands,
                                    const Settings& settings, const World& world) {
    Route route{player_box(settings, false),
                tick_length(settings),
                settings.air.gravity,
                settings.ground.step_height,
                {}};
    for (const Command& command : commands) {
        const Player before = player;
        step(player, command, settings, world);
        route.strides.push_back({before.origin + 0.5F * (route.box.min + route.box.max),
                                 player.origin - before.origin,
                                 before.on_ground && player.on_ground});
    }
    return route;
}

/// Follows every route once. Returns in how many ticks it had strayed, and was put back.
using Rival = std::function<std::size_t()>;

/// Jolt's `CharacterVirtual`, with the same box. It is defined only if `STRAFELAB_JOLT` is.
[[nodiscard]] Rival jolt_rival(const Scenery& scenery, const std::vector<Route>& routes);

}  // namespace strafelab::bench
