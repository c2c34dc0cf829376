#pragma once

// Each of these registers its benchmarks. What they are given must outlive the run.

#include "run/run.hpp"

#include <filesystem>
#include <optional>

namespace strafelab::bench {

/// Ticks of every preset, of Jolt's controller, in a map ten times as large, and in threads.
/// The runs must share one map.
void add_tick_benchmarks(const std::vector<Run>& runs);

/// Loading a map, and one with ten times its brushes.
void add_load_benchmarks(const std::filesystem::path& map);

/// Building a mesh of a million triangles, as Bullet does too, and ticks on meshes of two sizes,
/// beside Jolt's.
void add_mesh_benchmarks();

/// Ticks of a `Scene` with one player, with many, and among idle bodies; and of `step` among
/// movers.
void add_scene_benchmarks();

/// Frames at each quality, of a map or of the demo level.
void add_frame_benchmarks(const std::optional<std::filesystem::path>& map);

/// The text of a map that has nine more copies of all its brushes beside it.
[[nodiscard]] std::string tenfold(const std::string& map_text);

}  // namespace strafelab::bench
