#pragma once

#include "map/level.hpp"
#include "map/map_file.hpp"

#include <map>
#include <string_view>
#include <vector>

namespace strafelab {

/// The entities that are in play, and their keys as numbers, points and links.
class Entities {
public:
    /// Leaves out omitted layers, and what the game would remove on normal skill or, in a map that
    /// has only deathmatch spawn points, in deathmatch. Warnings go to `level`.
    Entities(const MapFile& map, Level& level);

    [[nodiscard]] const std::vector<const MapEntity*>& all() const { return in_play_; }
    [[nodiscard]] bool is_deathmatch() const { return deathmatch_; }

    /// A value that is not a number gives `fallback`, with a warning.
    [[nodiscard]] float number(const MapEntity& entity, std::string_view key, float fallback) const;

    /// The same, but 0 also gives `fallback`, as in the games.
    [[nodiscard]] float nonzero(const MapEntity& entity, std::string_view key,
                                float fallback) const;

    [[nodiscard]] bool has_flag(const MapEntity& entity, unsigned flag) const;

    /// Throws `Error` if the key is there and is not a point within the world.
    [[nodiscard]] glm::vec3 origin(const MapEntity& entity) const;

    /// Pitch, yaw and roll, from `angles` or `angle`.
    [[nodiscard]] glm::vec3 angles(const MapEntity& entity) const;

    /// The way that a door or push goes; `angle` -1 is up and -2 down.
    [[nodiscard]] glm::vec3 direction(const MapEntity& entity) const;

    /// The entities whose `targetname` is this one's `target`.
    [[nodiscard]] const std::vector<const MapEntity*>& targets(const MapEntity& entity) const;

    void warn(const MapEntity& entity, const std::string& message) const;

private:
    [[nodiscard]] bool is_filtered(const MapEntity& entity) const;

    Level& level_;
    bool deathmatch_ = false;
    std::vector<const MapEntity*> in_play_;
    std::map<std::string_view, std::vector<const MapEntity*>> named_;
};

}  // namespace strafelab
