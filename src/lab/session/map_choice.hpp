#pragma once

// Which map is meant, and how a preset suits it.

#include "game/tuning.hpp"
#include "level/level.hpp"

#include <filesystem>
#include <span>
#include <string_view>
#include <vector>

namespace strafelab {

/// The files in a folder, in order. It goes deep enough for `quake/id1/maps/mine`, and is quick
/// even for a whole disk.
[[nodiscard]] std::vector<std::filesystem::path> files_below(const std::filesystem::path& folder);

/// Of an archive, as paths that lead through it, or of a folder. Throws `Error`.
[[nodiscard]] std::vector<std::filesystem::path> maps_in(const std::filesystem::path& place);

/// The maps that some files and folders offer, the loose ones first. A .map beside its .bsp is left
/// out, and so is an archive that is faulty. Mesh files count only where there is no map, since a
/// game has models too.
[[nodiscard]] std::vector<std::filesystem::path>
maps_among(std::span<const std::filesystem::path> files);

/// The presets that a map was made for, by its name, its timer or its game. Empty for a map that is
/// made for the lab.
[[nodiscard]] std::vector<std::string_view> presets_for(const Level& level);

/// The one of those that comes after `playing`. Empty if `playing` suits the map already, and there
/// is no other.
[[nodiscard]] std::string_view preset_to_offer(const Level& level, std::string_view playing);

/// What is lost where a tuning does not trace the map's hulls; empty if it does, or there are none.
[[nodiscard]] std::string hull_note(const Level& level, const Tuning& tuning);

}  // namespace strafelab
