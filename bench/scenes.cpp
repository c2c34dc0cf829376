#include "suites.hpp"

#include <strafelab/config.hpp>
#include <strafelab/scene.hpp>

#include <benchmark/benchmark.h>

namespace strafelab::bench {
namespace {

constexpr int plaza_side = 32;
constexpr float plaza_spacing = 512.0F;

/// The middle of one of the plaza's 1024 squares.
glm::vec3 square_at(int index) {
    const int row = index / plaza_side;
    return plaza_spacing * glm::vec3{index % plaza_side, row, 0};
}

/// Each square has a floor of its own, and a step across it that a circling player goes over.
World plaza() {
    std::vector<Brush> brushes;
    for (int index = 0; index < plaza_side * plaza_side; ++index) {
        const glm::vec3 middle = square_at(index);
        brushes.push_back(
            Brush::box({middle - glm::vec3{256, 256, 16}, middle + glm::vec3{256, 256, 0}}));
        brushes.push_back(
            Brush::box({middle + glm::vec3{0, -32, 0}, middle + glm::vec3{256, 32, 8}}));
    }
    return World{brushes};
}

/// Round a circle of about 90 units' radius, with a hop now and then.
Command circling(unsigned tick) {
    return {.forward = 1, .jump = tick % 256 == 0, .yaw = 3.0F * static_cast<float>(tick % 120)};
}

/// An iteration is one player's tick.
void step_scene(benchmark::State& state, int player_count, int other_bodies) {
    Scene scene{plaza(), preset("default")};
    std::vector<BodyId> players;
    players.reserve(static_cast<std::size_t>(player_count));
    for (int index = 0; index < player_count; ++index) {
        players.push_back(scene.add_player(square_at(index) + glm::vec3{0, -90, 24}));
    }
    const Box cube{{-24, -24, 16}, {24, 24, 64}};
    const World shape{{Brush::box(cube)}};
    for (int index = 0; index < other_bodies; ++index) {
        const glm::vec3 place = square_at(index + 1);
        const Box box{cube.min + place, cube.max + place};
        if (index % 3 == 0) {
            scene.add_crate(box);
        } else if (index % 3 == 1) {
            scene.add_trigger(box);
        } else {
            scene.add_mover(shape, {place});
        }
    }
    for (int tick = 0; tick < 72; ++tick) {
        scene.step();
    }
    for (unsigned tick = 0; state.KeepRunningBatch(player_count); ++tick) {
        for (const BodyId player : players) {
            scene.set_command(player, circling(tick));
        }
        scene.step();
    }
}

/// With no count, it is the `step` that takes a cache and no movers.
void step_among_movers(benchmark::State& state, std::optional<std::uint32_t> count) {
    const World world = plaza();
    const Settings settings = preset("default");
    const World shape{{Brush::box({{-24, -24, 16}, {24, 24, 64}})}};
    std::vector<Mover> movers;
    for (std::uint32_t body = 1; body <= count.value_or(0); ++body) {
        movers.emplace_back(body, shape, Placement{square_at(static_cast<int>(body))});
    }
    Player player = player_at({0, -90, 24}, settings, world);
    StepCache cache;
    for (unsigned tick = 0; state.KeepRunning(); ++tick) {
        benchmark::DoNotOptimize(count ? step(player, circling(tick), settings, world, movers)
                                       : step(player, circling(tick), settings, world, cache));
    }
}

}  // namespace

void add_scene_benchmarks() {
    benchmark::RegisterBenchmark("scene/one_player", step_scene, 1, 0);
    benchmark::RegisterBenchmark("scene/thousand_idle_bodies", step_scene, 1, 1000);
    benchmark::RegisterBenchmark("scene/thousand_players", step_scene, 1000, 0);
    benchmark::RegisterBenchmark("movers/cached_step", step_among_movers, std::nullopt);
    benchmark::RegisterBenchmark("movers/none", step_among_movers, 0U);
    benchmark::RegisterBenchmark("movers/hundred_far", step_among_movers, 100U);
}

}  // namespace strafelab::bench
