#pragma once

#include "level/level.hpp"

#include <array>
#include <map>
#include <set>

namespace strafelab {

/// An entity's keys as numbers and points. Warnings go to the level.
class EntityKeys {
public:
    /// `game` is whose rules the entity follows.
    EntityKeys(const MapEntity& map_entity, Dialect game, Level& level)
        : map_entity_(map_entity), game_(game), level_(level) {}

    [[nodiscard]] const MapEntity& map_entity() const { return map_entity_; }
    [[nodiscard]] const std::string& classname() const { return map_entity_.classname; }
    [[nodiscard]] Dialect game() const { return game_; }
    /// A Source entity counts as a Half-Life one too.
    [[nodiscard]] bool in(Dialect game) const {
        return game_ == game || (game_ == Dialect::source && game == Dialect::half_life);
    }
    /// Chooses the value for the entity's game. Source takes Half-Life's.
    template <class Value>
    [[nodiscard]] Value by_game(Value quake, Value quake2, Value quake3, Value half_life) const {
        return std::array{quake, quake2, quake3, half_life,
                          half_life}[static_cast<std::size_t>(game_)];
    }

    [[nodiscard]] std::string_view text(std::string_view key) const {
        return map_entity_.text(key);
    }
    /// With a line break for each `\n`.
    [[nodiscard]] std::string lines(std::string_view key) const;
    [[nodiscard]] bool is_named() const { return !text("targetname").empty(); }

    /// A value that is not a number gives `fallback`, with a warning.
    [[nodiscard]] float number(std::string_view key, float fallback) const;
    /// The same, but 0 also gives `fallback`, as in the games.
    [[nodiscard]] float nonzero(std::string_view key, float fallback) const;
    /// Like `nonzero`, but clamped to a speed that a tick can handle.
    [[nodiscard]] float speed(float fallback) const;
    /// Whether any of these bits of `spawnflags` is set.
    [[nodiscard]] bool flag(unsigned bits) const;

    /// Missing numbers are 0. None if there is no such key or, with a warning, if it is faulty.
    [[nodiscard]] std::optional<glm::vec3> vector(std::string_view key) const;
    /// Throws `Error` if the key is there and is not a point within the world.
    [[nodiscard]] glm::vec3 origin() const;
    /// Pitch, yaw and roll, from `angles` or `angle`.
    [[nodiscard]] glm::vec3 angles() const;
    /// The way that a door or push goes; `angle` -1 is up and -2 down.
    [[nodiscard]] glm::vec3 direction() const;

    void warn(const std::string& message) const {
        level_.warnings.push_back({map_entity_.line, message});
    }

private:
    const MapEntity& map_entity_;
    Dialect game_;
    Level& level_;
};

/// The entities that are in play, and what their names stand for.
class MapEntities {
public:
    /// Leaves out what the game would remove on normal skill or, in a map that has only deathmatch
    /// spawn points, in deathmatch.
    MapEntities(const std::vector<MapEntity>& all, Level& level);

    [[nodiscard]] const std::vector<const MapEntity*>& in_play() const { return in_play_; }
    [[nodiscard]] EntityKeys keys_of(const MapEntity& map_entity) const {
        return {map_entity, level_.dialect, level_};
    }
    /// The first few thousand spawn points and teleport destinations.
    [[nodiscard]] const std::vector<const MapEntity*>& arrival_points() const {
        return arrival_points_;
    }
    [[nodiscard]] bool is_deathmatch() const { return deathmatch_; }
    [[nodiscard]] bool has_class(std::string_view classname) const {
        return classes_.contains(classname);
    }

    /// A name as the map's game compares it.
    [[nodiscard]] std::string spelling(std::string_view name) const;

    /// What is known about the entities that share one `targetname`.
    struct Named {
        const MapEntity* first = nullptr;  ///< Of those in play.
        const MapEntity* first_point = nullptr;
        const MapEntity* first_corner = nullptr;
        bool has_teleporter = false;
        bool is_only_path = true;
        bool exists = false;  ///< On any skill, even if it is not in play.
        bool is_killed = false;
        bool is_destination = false;  ///< It is the `target` of a `trigger_teleport`.
        bool is_fired = false;        ///< It is the `target` of anything else.
    };
    /// In Source, a name that ends in `*` is a prefix, and gives the alphabetically first match.
    [[nodiscard]] const Named& named(std::string_view name) const;

private:
    [[nodiscard]] bool is_filtered(const MapEntity& map_entity) const;
    void note_names(const MapEntity& map_entity);

    Level& level_;
    bool deathmatch_ = false;
    std::vector<const MapEntity*> in_play_;
    std::vector<const MapEntity*> arrival_points_;
    std::set<std::string_view> classes_;
    std::map<std::string, Named> named_;
    std::set<std::string> names_in_play_;
};

}  // namespace strafelab
