#pragma once

#include "support/dice.hpp"
#include "support/scenes.hpp"

#include <bit>
#include <cstdint>

namespace strafelab::test {

inline World fixed_map() {
    return World{{block({-600, -600, -64}, {600, 600, 0}),
                  block({-600, -600, 400}, {600, 600, 432}), wall({-512, 512, 0}, {512, 480, 0}),
                  wall({512, 512, 0}, {512, -512, 0}), wall({512, -512, 0}, {-512, -450, 0}),
                  wall({-512, -512, 0}, {-512, 512, 0}), ramp(25, 0, 200, 20, 90),
                  ramp(55, 0, 150, 200, 60), block({200, 200, 0}, {600, 600, 12}),
                  block({240, 240, 0}, {600, 600, 28}), block({-600, 200, 44}, {-300, 600, 99}),
                  Brush::hull({{150, -300, 0}, {330, -380, 0}, {300, -160, 0}, {250, -270, 120}}),
                  block({-600, -600, 0}, {-150, -150, 70}, Contents::water)}};
}

/// Of the positions and velocities of 20,000 restless ticks.
inline std::uint64_t path_hash(const Settings& settings, const World& world) {
    Dice dice{7};
    Player player{.origin = {0, 300, 100}};
    Player uncached = player;
    StepCache cache;
    Command command;
    std::uint64_t hash = 0xCBF29CE484222325U;
    for (int tick = 0; tick < 20000; ++tick) {
        dice.fidget(command);
        step(player, command, settings, world, cache);
        step(uncached, command, settings, world);
        for (const glm::vec3& vector : {player.origin, player.velocity}) {
            for (int axis = 0; axis < 3; ++axis) {
                hash = (hash ^ std::bit_cast<std::uint32_t>(vector[axis])) * 0x100000001B3U;
            }
        }
    }
    return uncached == player ? hash : 0;
}

}  // namespace strafelab::test
