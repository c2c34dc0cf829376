#include "base/maths.hpp"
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
void run_over(benchmark::State& state, std::uint32_t cells, float cell) {
    const Terrain terrain{cells, cell};
    const World world{{}, {Mesh{terrain.points, terrain.indices}}};
    const Settings settings = preset("default");
    const float radius = 0.4F * static_cast<float>(cells) * cell;
    Player player = player_at({radius, 0, 80}, settings, world);
    StepCache cache;
    for (unsigned tick = 0; state.KeepRunning(); ++tick) {
        const float outside = horizontal_length(player.origin) - radius;
        const float yaw =
            glm::degrees(std::atan2(player.origin.y, player.origin.x)) + 90.0F + 0.3F * outside;
        step(player, {.forward = 1, .jump = tick % 256 == 0, .yaw = yaw}, settings, world, cache);
    }
    if (player.origin.z < -99.0F) {
        state.SkipWithError("the runner fell off");
    }
}

}  // namespace

void add_mesh_benchmarks() {
    benchmark::RegisterBenchmark("mesh/build/ours", build_our_mesh)->Unit(benchmark::kMillisecond);
    benchmark::RegisterBenchmark("mesh/build/bullet", build_bullets_mesh)
        ->Unit(benchmark::kMillisecond);
    benchmark::RegisterBenchmark("mesh/tick/ten_thousand", run_over, few_cells, usual_cell);
    benchmark::RegisterBenchmark("mesh/tick/million", run_over, many_cells, usual_cell);
    benchmark::RegisterBenchmark("mesh/tick/million_fine", run_over, many_cells, usual_cell / 10);
}

}  // namespace strafelab::bench
