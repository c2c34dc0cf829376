#pragma once

// A scene with every kind of body, which the C interface and each binding play too, to the same
// hash.

#include "promises/shared_scene.hpp"

#include <strafelab/scene.hpp>

namespace strafelab::test {

constexpr std::uint64_t busy_scene_pin =
#include "capi/busy_hash.inc"
    ;

struct BusyScene {
    BusyScene() {
        lift = scene.add_mover(World{{Brush::box({{-90, -60, -16}, {90, 60, 0}})}},
                               {.position = {-300, 250, 20}});
        plate = scene.add_trigger({{-200, 150, -50}, {0, 400, 90}});
        for (int i = 0; i < 6; ++i) {
            const auto x = static_cast<float>(-360 + 60 * i);
            crates.push_back(scene.add_crate({{x - 20, 230, 100}, {x + 20, 270, 140}}));
            players.push_back(scene.add_player({x, 250, 180}, i != 5));
        }
    }

    void tick(int tick) {
        const auto turn = static_cast<std::size_t>(tick / 50 % 6);
        for (const BodyId body : {players[turn], crates[turn]}) {
            if (tick % 50 == 0 &&
                scene.teleport(body, {-300, 250, body == crates[turn] ? 160 : 240})) {
                scene.launch(body, {100, 0, 0});
            }
        }
        for (std::size_t i = 0; i < players.size(); ++i) {
            scene.set_command(players[i], shared_command(tick + 700 * static_cast<int>(i)));
        }
        const float height = tick % 200 < 100 ? 80.0F : 20.0F;
        scene.move_to(lift, {.position = {-300, 250, height}, .degrees = static_cast<float>(tick)},
                      100);
        scene.step();
    }

    Scene scene{shared_world(), preset("default")};
    BodyId lift = 0;
    BodyId plate = 0;
    std::vector<BodyId> crates;
    std::vector<BodyId> players;
};

/// Of the scene and the number of its events after each of 3000 ticks. Half-way it is saved and
/// loaded.
inline std::uint64_t busy_scene_hash() {
    BusyScene busy;
    std::uint64_t hash = 0;
    for (int tick = 0; tick < 3000; ++tick) {
        if (tick == 1500) {
            busy.scene.load(busy.scene.save());
        }
        busy.tick(tick);
        hash = (hash ^ busy.scene.hash() ^ busy.scene.events().size()) * 0x100000001B3U;
    }
    return hash;
}

}  // namespace strafelab::test
