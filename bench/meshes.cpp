#include "base/maths.hpp"
#include "rival.hpp"
#include "suites.hpp"

#include <strafelab/config.hpp>
#include <strafelab/movement.hpp>

#include <BulletCollision/CollisionShapes/btBvhTriangleMeshShape.h>
#include <BulletCollision/CollisionShapes/btTriangleIndexVertexArray.h>
#include <benchmark/benchmark.h>
#include <glm/trigonometric.hpp>
#include <glm/vec2.hpp>

namespace strafelab::bench {
namespace {

/// Rolling hills around the origin, of two triangles to a cell.
struct Terrain {
    Terrain(std::uint32_t cells, float cell) {
        for (std::uint32_t row = 0; row <= cells; ++row) {
            for (std::uint32_t column = 0; column <= cells; ++column) {
                const glm::vec2 at =
                    (glm::vec2{column, row} - 0.5F * static_cast<float>(cells)) * cell;
                const auto last = static_cast<std::uint32_t>(points.size());
                points.emplace_back(at,
                                    40.0F * sin_cos(0.4F * at.x).sin * sin_cos(0.3F * at.y).cos);
                if (row > 0 && column > 0) {
                    const std::uint32_t above = last - cells - 1;
                    indices.insert(indices.end(),
                                   {above - 1, above, last, above - 1, last, last - 1});
                }
            }
        }
    }

    std::vector<glm::vec3> points;
    std::vector<std::uint32_t> indices;
};

// 10,082 and 1,002,528 triangles.
constexpr std::uint32_t few_cells = 71;
constexpr std::uint32_t many_cells = 708;
constexpr float usual_cell = 32.0F;

void build_our_mesh(benchmark::State& state) {
    const Terrain terrain{many_cells, usual_cell};
    while (state.KeepRunning()) {
        benchmark::DoNotOptimize(World{{}, {Mesh{terrain.points, terrain.indices}}});
    }
}

void build_bullets_mesh(benchmark::State& state) {
    Terrain terrain{many_cells, usual_cell};
    std::vector<int> indices{terrain.indices.begin(), terrain.indices.end()};
    while (state.KeepRunning()) {
        btTriangleIndexVertexArray triangles{static_cast<int>(indices.size() / 3),
                                             indices.data(),
                                             3 * sizeof(int),
                                             static_cast<int>(terrain.points.size()),
                                             &terrain.points.front().x,
                                             sizeof(glm::vec3)};
        btBvhTriangleMeshShape shape{&triangles, true};
        benchmark::DoNotOptimize(shape);
    }
}

/// A `default` runner goes round a circle that is nearly as wide as the terrain, and hops now and
/// then.
struct Circuit {
    /// Enough for a lap of the largest terrain.
    static constexpr unsigned ticks = 16384;

    Circuit(std::uint32_t cells, float cell)
        : terrain(cells, cell), world({}, {Mesh{terrain.points, terrain.indices}}) {
        const float radius = 0.4F * static_cast<float>(cells) * cell;
        start = player_at({radius, 0, 80}, settings, world);
        Player player = start;
        for (unsigned tick = 0; tick < ticks; ++tick) {
            const float outside = horizontal_length(player.origin) - radius;
            const float yaw =
                glm::degrees(std::atan2(player.origin.y, player.origin.x)) + 90.0F + 0.3F * outside;
            commands.push_back({.forward = 1, .jump = tick % 256 == 0, .yaw = yaw});
            step(player, commands.back(), settings, world);
        }
        if (player.origin.z < -99.0F) {
            throw Error("the runner fell off the hills");
        }
    }

    Terrain terrain;
    World world;
    Settings settings = preset("default");
    Player start;
    std::vector<Command> commands;
};

void add_circuit(const std::string& name, std::uint32_t cells, float cell) {
    // What takes long to build is built on first use, so that a filter can skip it.
    const auto circuit = [=, kept = std::make_shared<std::optional<Circuit>>()]() -> Circuit& {
        return *kept ? **kept : kept->emplace(cells, cell);
    };
    benchmark::RegisterBenchmark(name.c_str(), [circuit](benchmark::State& state) {
        const Circuit& run = circuit();
        StepCache cache;
        while (state.KeepRunningBatch(Circuit::ticks)) {
            Player player = run.start;
            for (const Command& command : run.commands) {
                step(player, command, run.settings, run.world, cache);
            }
        }
    });
#ifdef STRAFELAB_JOLT
    const auto follow = [circuit, rival = std::make_shared<Rival>()](benchmark::State& state) {
        if (!*rival) {
            const Circuit& run = circuit();
            *rival = jolt_rival({.points = run.terrain.points, .indices = run.terrain.indices},
                                {route_of(run.start, run.commands, run.settings, run.world)});
        }
        while (state.KeepRunningBatch(Circuit::ticks)) {
            state.counters["strays"] = static_cast<double>((*rival)());
        }
    };
    benchmark::RegisterBenchmark((name + "/jolt").c_str(), follow);
#endif
}

}  // namespace

void add_mesh_benchmarks() {
    benchmark::RegisterBenchmark("mesh/build/ours", build_our_mesh)->Unit(benchmark::kMillisecond);
    benchmark::RegisterBenchmark("mesh/build/bullet", build_bullets_mesh)
        ->Unit(benchmark::kMillisecond);
    add_circuit("mesh/tick/ten_thousand", few_cells, usual_cell);
    add_circuit("mesh/tick/million", many_cells, usual_cell);
    add_circuit("mesh/tick/million_fine", many_cells, usual_cell / 10);
}

}  // namespace strafelab::bench
