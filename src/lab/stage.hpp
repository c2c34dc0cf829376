#pragma once

#include "game/game.hpp"
#include "lab/map_watch.hpp"

#include <memory>
#include <optional>

namespace strafelab {

/// A level and the file that it came from.
struct Stage {
    std::optional<std::filesystem::path> map;  ///< None for the demo level.
    std::optional<MapWatch> watch;             ///< Begun before loading, so that no save is missed.
    std::shared_ptr<const Level> level;
};

/// Throws `Error`.
[[nodiscard]] inline Stage open_stage(const std::optional<std::filesystem::path>& map) {
    return {map, map ? std::optional{MapWatch{*map}} : std::nullopt,
            std::make_shared<const Level>(open_level(map, Purpose::draw))};
}

}  // namespace strafelab
