#pragma once

#include <strafelab/error.hpp>
#include <strafelab/world.hpp>

#include <glm/vec3.hpp>

#include <filesystem>
#include <string>
#include <vector>

namespace strafelab {

/// The part of a .map file that stands still. Doors, lifts and triggers are left out.
struct Map {
    World world;
    glm::vec3 start{0.0F};              ///< An origin for `player_at`.
    float start_yaw = 0.0F;             ///< Degrees.
    std::vector<std::string> warnings;  ///< What was skipped, each with its file and line.
};

/// Reads a Quake, Valve 220, Quake II or Quake III .map file. Throws `Error` if it cannot.
[[nodiscard]] Map load_map(const std::filesystem::path& file);

}  // namespace strafelab
