#include "level/start_scene.hpp"
#include "platform/window.hpp"
#include "render/renderer.hpp"
#include "run/levels.hpp"
#include "suites.hpp"

#include <benchmark/benchmark.h>

namespace strafelab::bench {
namespace {

const glm::ivec2 frame_size{1280, 720};

/// The level of a map, in its own look if it has one.
RenderFrame open_map(const std::optional<std::filesystem::path>& map) {
    const MapText text = read_map_text(map);
    const auto level = std::make_shared<const Level>(open_level(text, Purpose::draw));
    const auto material_set =
        std::make_shared<const MaterialSet>(load_materials(level->render_data, text.files));
    return {.level = level, .material_set = material_set->has_textures ? material_set : nullptr};
}

/// From the spawn point, turned by a share of a full circle.
RenderFrame picture_of(RenderFrame frame, float turn) {
    const std::shared_ptr<const Level> level = frame.level;
    const Spot& spawn = level->spawns.front();
    frame.camera = camera_of({}, {.origin = spawn.origin}, 0.0F, spawn.yaw + 360.0F * turn, {});
    SceneCache cache{level->bodies};
    frame.poses.resize(level->bodies.size());
    for (BodyId body = 1; body < level->bodies.size(); ++body) {
        frame.poses[body] =
            level->bodies[body].is_zone ? Pose{} : StartScene{*level, cache}.pose_of(body);
    }
    return frame;
}

void draw_frames(benchmark::State& state, const std::optional<std::filesystem::path>& map,
                 Quality quality) {
    constexpr int views = 8;
    const Window window{frame_size, true};
    const RenderFrame opened = open_map(map);
    Renderer renderer;
    const auto draw = [&](int view) {
        renderer.draw(picture_of(opened, static_cast<float>(view) / views), frame_size, quality);
        glFinish();
    };
    draw(0);
    while (state.KeepRunningBatch(views)) {
        for (int view = 0; view < views; ++view) {
            draw(view);
        }
    }
    state.counters["draw_calls"] = renderer.draw_calls();
}

/// From the file to the first finished frame, in a window that is already open.
void open_and_draw(benchmark::State& state, const std::optional<std::filesystem::path>& map) {
    const Window window{frame_size, true};
    Renderer renderer;
    const auto open = [&] {
        renderer.draw(picture_of(open_map(map), 0.0F), frame_size, Quality::low);
        glFinish();
    };
    open();
    while (state.KeepRunning()) {
        open();
    }
}

}  // namespace

void add_frame_benchmarks(const std::optional<std::filesystem::path>& map) {
    const std::string name = "frame/" + (map ? map->stem().string() : "demo");
    for (const auto& [quality, word] : {std::pair{Quality::low, "/low"},
                                        {Quality::medium, "/medium"},
                                        {Quality::high, "/high"}}) {
        benchmark::RegisterBenchmark((name + word).c_str(), draw_frames, map, quality)
            ->Unit(benchmark::kMillisecond)
            ->UseRealTime();
    }
    benchmark::RegisterBenchmark((name + "/first").c_str(), open_and_draw, map)
        ->Unit(benchmark::kMillisecond)
        ->UseRealTime();
}

}  // namespace strafelab::bench
