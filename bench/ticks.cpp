#include "collision/brush.hpp"
#include "cvars/presets.hpp"
#include "files/file.hpp"
#include "formats/map/file.hpp"
#include "formats/map/materials.hpp"
#include "game/entities/load.hpp"
#include "rival.hpp"
#include "run/levels.hpp"
#include "run/playback.hpp"
#include "run/workload.hpp"
#include "suites.hpp"

#include <benchmark/benchmark.h>

namespace strafelab::bench {
namespace {

std::vector<Workload> workloads_of(const std::vector<Run>& runs, const Level& level,
                                   const Overrides& overrides = {}) {
    std::vector<Workload> workloads;
    for (Run run : runs) {
        override_cvars(run, overrides);
        workloads.push_back(workload_of(run, level));
    }
    return workloads;
}

/// Registers a benchmark in which each call of `play_all` is `ticks` ticks.
template <class Play>
benchmark::internal::Benchmark* add_ticks(const std::string& name, std::size_t ticks,
                                          Play play_all) {
    const auto measure = [ticks, play_all](benchmark::State& state) {
        while (state.KeepRunningBatch(static_cast<benchmark::IterationCount>(ticks))) {
            play_all();
        }
    };
    return benchmark::RegisterBenchmark(name.c_str(), measure);
}

auto player_of(std::vector<Workload> workloads) {
    return [workloads = std::move(workloads)] {
        for (const Workload& workload : workloads) {
            benchmark::DoNotOptimize(play(workload));
        }
    };
}

/// The solid brushes of a map's world.
[[maybe_unused]] Scenery scenery_of(const MapFile& map) {
    Scenery scenery;
    const Dialect dialect = dialect_of(map);
    for (const MapBrush& brush : map.entities.front().brushes) {
        std::vector<Plane> planes;
        for (const MapFace& face : brush.faces) {
            if (const auto plane = plane_through(face.points[0], face.points[1], face.points[2])) {
                planes.push_back(*plane);
            }
        }
        const Polyhedron solid = intersect(planes);
        if (solid.facets.empty() || contents_of(brush.faces, dialect) < Contents::clip) {
            continue;
        }
        if (const Brush made = make_brush(solid, Contents::solid);
            detail::BrushShape::of(made).planes.empty()) {
            scenery.boxes.push_back(bounds_of(made));
            continue;
        }
        std::vector<glm::vec3>& corners = scenery.hulls.emplace_back();
        for (const Facet& facet : solid.facets) {
            corners.insert(corners.end(), facet.corners.begin(), facet.corners.end());
        }
    }
    return scenery;
}

[[maybe_unused]] std::vector<Route> routes_of(const std::vector<Workload>& workloads) {
    std::vector<Route> routes;
    for (const Workload& workload : workloads) {
        for (const Workload::Stretch& stretch : workload.stretches) {
            routes.push_back(
                route_of(stretch.start, stretch.commands, stretch.settings, workload.world));
        }
    }
    return routes;
}

}  // namespace

void add_tick_benchmarks(const std::vector<Run>& runs) {
    const std::optional<std::filesystem::path>& map = runs.front().map;
    const std::string text =
        map ? read_text_file(*map, map_limit_mib) : std::string{level_files().front().bytes};
    const Level level = parse_level(text, "map", Purpose::simulate);
    const std::vector<Workload> as_recorded = workloads_of(runs, level);
    std::size_t ticks = 0;
    for (const Run& run : runs) {
        ticks += run.rows.size();
    }

#ifdef STRAFELAB_JOLT
    const Rival rival = jolt_rival(scenery_of(parse_map(text, "map")), routes_of(as_recorded));
    benchmark::RegisterBenchmark("tick/jolt", [rival, ticks](benchmark::State& state) {
        while (state.KeepRunningBatch(static_cast<benchmark::IterationCount>(ticks))) {
            state.counters["strays"] = static_cast<double>(rival());
        }
    });
#endif
    add_ticks("tick/ours", ticks, player_of(as_recorded));
    add_ticks("tick/tenfold_map", ticks,
              player_of(workloads_of(runs, parse_level(tenfold(text), "map", Purpose::simulate))));
    for (const std::string_view name : preset_names()) {
        add_ticks("tick/preset:" + std::string{name}, ticks,
                  player_of(workloads_of(runs, level, {.preset = std::string{name}})));
    }
    add_ticks("tick/shared_world", ticks, player_of(as_recorded))
        ->Threads(1)
        ->Threads(2)
        ->Threads(4)
        ->UseRealTime();
}

}  // namespace strafelab::bench
