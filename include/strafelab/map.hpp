#pragma once

#include <strafelab/error.hpp>
#include <strafelab/world.hpp>

#include <glm/vec3.hpp>

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace strafelab {

/// The part of a map that stands still. Triggers and each `func_door`, `func_plat` and
/// `func_ladder` are left out. Other entities, such as buttons and trains, are fixed where they
/// start.
struct Map {
    World world;
    glm::vec3 start{0.0F};              ///< An origin for `player_at`.
    float start_yaw = 0.0F;             ///< Degrees.
    std::vector<std::string> warnings;  ///< What was skipped, each with its file and line.
};

/// Reads a .map or a .bsp, which may be in an archive: `pak0.pk3/maps/a.bsp`. An archive with one
/// map stands for that map. If the library was built with STRAFELAB_MESHES, it also reads a .glb,
/// .gltf or .obj, in metres with y up. Throws `Error` if it cannot.
[[nodiscard]] Map load_map(const std::filesystem::path& file);

/// The same from the bytes of such a file. `name` is for messages. It opens no file.
[[nodiscard]] Map load_map_bytes(std::string_view bytes, std::string_view name = "map");

}  // namespace strafelab
