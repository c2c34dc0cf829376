#pragma once

// A search node: a game state that the search has reached, and the actions that led to it.

#include "config/skill.hpp"
#include "game/state.hpp"
#include "tools/bot/technique.hpp"

#include <memory>
#include <vector>

namespace strafelab {

/// What a player means to do for a few tenths of a second.
struct MacroAction {
    enum class Manner : std::uint8_t { run, strafe, side_key, coast };
    enum class Jumps : std::uint8_t { none, once, on_landing, at_edge };
    /// `climb` is a plasma climb: facing a wall, with fire held.
    enum class Shot : std::uint8_t { none, at_aim, for_boost, climb };

    glm::vec3 aim{0.0F};
    float pitch = 0.0F;
    float slack = 0.0F;       ///< Degrees past the aim at which a strafer changes sides.
    float look_aside = 0.0F;  ///< Degrees from the aim, for a boost.
    std::uint16_t ticks = 0;
    Manner manner = Manner::run;
    Jumps jumps = Jumps::none;
    Shot shot = Shot::none;
    bool crouch = false;
    Weapon weapon = Weapon::none;  ///< The map's weapon to shoot with, if it matters.
    Skill skill = Skill::rocket;   ///< It is played within this skill, and within the problem's.
};

/// A linked list of macro actions, from the latest back to the start. Routes that begin alike share
/// their first links.
struct Trail {
    Trail(std::shared_ptr<const Trail> before, const MacroAction& last)
        : earlier(std::move(before)), action(last) {}
    ~Trail();
    Trail(const Trail&) = delete;
    Trail& operator=(const Trail&) = delete;

    mutable std::shared_ptr<const Trail> earlier;
    MacroAction action;
};

/// The keys and the mouse, as the last tick left them.
struct InputState {
    float yaw = 0.0F;
    float pitch = 0.0F;
    KeyPair keys{};         ///< The last direction keys that were held.
    int keys_held_for = 0;  ///< In ticks.
    bool jump = false;
    bool strafes_left = true;
};

/// Whether a button or key in that state has been pressed or taken.
[[nodiscard]] inline bool is_used(const EntityState& unlocker) {
    return unlocker.gone || unlocker.count > 0;
}

/// A `GameState` in a few hundred bytes. It stores only the entities that differ from the start.
class PackedState {
public:
    PackedState() = default;
    PackedState(const GameState& state, const GameState& start, const PackedState& like);

    void restore(GameState& state, const GameState& start) const;

    [[nodiscard]] const Player& player() const { return player_.player; }
    [[nodiscard]] const Course& course() const { return player_.course; }

    [[nodiscard]] const Health& health() const { return player_.health; }

    /// Whether the player has pressed or taken that button or key.
    [[nodiscard]] bool has_used(EntityId unlocker) const;

    // States in a row share their lists of entities. These give the lists' address and size.
    [[nodiscard]] const void* shared_part() const { return lists_.get(); }
    [[nodiscard]] std::size_t shared_bytes() const;

private:
    struct Lists {
        std::vector<std::pair<EntityId, EntityState>> entities;
        std::vector<Missile> missiles;
        std::vector<Firing> firings;
        std::vector<std::pair<glm::vec3, CrateState>> crates{};

        bool operator==(const Lists&) const = default;
    };

    PlayerState player_;
    WorldCore core_;
    std::shared_ptr<const Lists> lists_;
};

/// A cell of floor, water or slope.
using PlaceKey = std::uint64_t;

/// The last place where the player was not falling, and the tick.
struct Foothold {
    PlaceKey place = 0;  ///< 0 for nowhere yet.
    int tick = 0;
};

/// How the player has come to be among gates: in a doorway, say, or on a lift.
struct Approach {
    PlaceKey from = 0;  ///< The last place that was clear of them.
    FixedList<EntityId, 4> gates{};
};

struct Node {
    PackedState state;
    InputState input_state;
    int ticks = 0;
    Foothold foothold;
    std::shared_ptr<const Trail> trail;
    Approach approach{};
    std::size_t points_passed = 0;  ///< Of `Restrictions::via`.

    [[nodiscard]] const Player& player() const { return state.player(); }
};

using NodePtr = std::shared_ptr<const Node>;

/// The actions that lead from one node to a later one of the same route, in the order of playing.
[[nodiscard]] std::vector<MacroAction> actions_between(const Node& first, const Node& last);

}  // namespace strafelab
