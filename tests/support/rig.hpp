#pragma once

// Small maps of machines, and ways to work and watch them.

#include "game/context.hpp"
#include "support/playing.hpp"

namespace strafelab::test {

/// First lines, which choose a map's game.
inline const std::string in_q1 = "// Game: Quake\n";
inline const std::string in_q2 = "// Game: Quake 2\n";
inline const std::string in_q3 = "// Game: Quake 3\n";
inline const std::string in_hl = "// Game: Half-Life\n";

/// A box, by default 64 on each side and well away from the start.
inline std::string solid_text(const std::string& classname, const std::string& keys,
                              glm::vec3 low = {500, 500, 0}, glm::vec3 high = {564, 564, 64}) {
    return entity_text(classname, keys, box_text(low, high));
}

/// A point entity whose place does not matter.
inline std::string logic_text(const std::string& classname, const std::string& name,
                              const std::string& keys = "") {
    return point_text(classname, name, "0 900 24", keys);
}

inline std::string flags_text(int flags) {
    return " 'spawnflags' '" + std::to_string(flags) + "' ";
}

/// A floor, a start, these entities, and one named `probe` that counts its uses.
struct Rig : Play {
    Rig(const std::string& game, const std::string& entities, const char* preset_name = "default",
        const std::string& start = "0 0 24", const std::string& brushes = "")
        : Play(game + world_text(brushes) + start_text(start) + entities +
                   logic_text("trigger_counter", "probe", "'count' '1000000' 'spawnflags' '1'"),
               preset_name) {}

    /// Uses all that have this `targetname`.
    void use(const std::string& name) {
        const auto is_named = [&](const std::vector<EntityId>& group) {
            return !group.empty() && contains(level.entities[group.back()].name, ":" + name + "@");
        };
        const auto group = std::find_if(level.groups.begin(), level.groups.end(), is_named);
        GameEvents events;
        TickContext context{state, tuning.settings, level, cache, events};
        for (const EntityId id :
             level.groups.at(static_cast<std::size_t>(group - level.groups.begin()))) {
            EntityRef{context, id}.use({});
        }
    }

    /// These return the rig, so that what it has come to can be asked at once.
    Rig& wait(float seconds, const Command& command = {}) {
        hold(command, seconds);
        return *this;
    }
    Rig& go_to(glm::vec3 place) {
        state.player = {.origin = place};
        tick();
        return *this;
    }
    Rig& shoot(float yaw = 0.0F) {
        tick({.yaw = yaw}, true);
        return *this;
    }

    [[nodiscard]] int uses() const {
        return static_cast<int>(state.entities[id_of(":probe@")].count);
    }
    [[nodiscard]] glm::vec3 offset(std::string_view part = "func_") { return pose_of(part).offset; }
    [[nodiscard]] glm::vec3 velocity() const { return state.player.velocity; }
};

}  // namespace strafelab::test
