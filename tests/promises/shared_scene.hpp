#pragma once

// The scene that the C interface and each binding play too, to the same hash.

#include <strafelab/config.hpp>
#include <strafelab/mover.hpp>
#include <strafelab/save.hpp>
#include <strafelab/view.hpp>

#include <bit>
#include <cstdint>
#include <cstdlib>
#include <utility>
#include <vector>

namespace strafelab::test {

constexpr std::uint64_t shared_scene_pin =
#include "capi/scene_hash.inc"
    ;

inline World shared_world() {
    constexpr int head = 7;
    const std::vector<int> numbers{
#include "capi/scene.inc"
    };
    std::vector<Brush> brushes;
    std::vector<Mesh> meshes;
    for (auto next = numbers.begin(); next != numbers.end();) {
        const auto shape = std::exchange(next, next + head);
        std::vector<glm::vec3> points;
        for (int i = 0; i < shape[5]; ++i, next += 3) {
            points.emplace_back(next[0], next[1], next[2]);
        }
        const std::vector<std::uint32_t> indices(next, next + shape[6]);
        next += shape[6];
        const Contents contents = shape[1] == 2 ? Contents::water : Contents::solid;
        const auto body = static_cast<std::uint32_t>(shape[2]);
        const Surface surface{shape[3] == 1, shape[3] == 2, static_cast<float>(shape[4]) / 100};
        if (shape[0] == 2) {
            meshes.push_back(Mesh{points, indices}.with_surface(surface).with_body(body));
        } else {
            const Brush brush = shape[0] == 0 ? Brush::box({points[0], points[1]}, contents)
                                              : Brush::hull(points, contents);
            brushes.push_back(brush.with_surface(surface).with_body(body));
        }
    }
    return World{brushes, meshes};
}

/// It changes every 16 ticks, and turns all the time.
inline Command shared_command(int tick) {
    const std::uint32_t dice = static_cast<std::uint32_t>(tick / 16 + 1) * 2654435761U >> 8U;
    const auto roll = [dice](unsigned shift, unsigned sides) {
        return static_cast<int>((dice >> shift) % sides);
    };
    const int yaw = tick / 128 * 77 + tick % 128;
    return {.forward = roll(0, 4) == 0 ? 0.0F : 1.0F,
            .side = static_cast<float>(roll(2, 3) - 1),
            .jump = roll(5, 3) == 0,
            .crouch = roll(8, 7) == 0,
            .pitch = static_cast<float>(roll(11, 61) - 30),
            .yaw = static_cast<float>(yaw),
            .sprint = roll(14, 2) == 0};
}

/// Of every player and the height of every eye in 8000 ticks. A lift joins half-way.
inline std::uint64_t shared_scene_hash() {
    Settings settings = preset("default");
    load_config_text(settings, "sv_airjumps 1");
    set_cvar(settings, "sv_sprint", "1.5");
    const World world = shared_world();
    Mover lift{
        9, World{{Brush::box({{-90, -60, -16}, {90, 60, 0}})}}, {.position = {-300, 250, 0}}};
    Player player = player_at({0, 300, 64}, settings, world);
    View view;
    std::uint64_t hash = 0;
    for (int tick = 0; tick < 8000; ++tick) {
        if (tick % 500 == 100) {
            launch(player, {300, -200, 400});
        }
        if (tick % 500 == 499 && !teleport(player, {-300, 250, 124}, settings, world, 0)) {
            return 0;
        }
        const Command command = shared_command(tick);
        if (tick < 4000) {
            follow(view, player, step(player, command, settings, world), settings);
        } else {
            lift.move_to({.position = {-300, 250, 50 - std::abs(tick % 100 - 50)},
                          .degrees = static_cast<float>(tick - 4000)});
            follow(view, player, step(player, command, settings, world, {&lift, 1}), settings);
        }
        const float eye = camera_of(view, player, 0, 0, settings).eye.z;
        hash = (hash ^ hash_of(player) ^ std::bit_cast<std::uint32_t>(eye)) * 0x100000001B3U;
    }
    return hash;
}

}  // namespace strafelab::test
