#pragma once

#include "base/fixed_list.hpp"
#include "game/dynamics.hpp"
#include "level/level.hpp"

#include <strafelab/movement.hpp>

#include <array>
#include <cstdint>
#include <vector>

namespace strafelab {

/// Seconds after which a rocket of the lab's launcher is gone, if it has hit nothing.
constexpr float rocket_life = 5.0F;

/// The weapons that a Quake III map can hand out. Run files hold them by their order.
enum class Weapon : std::uint8_t { none, rocket, grenade, plasma };
constexpr std::size_t weapon_count = 4;

/// A rocket, grenade or plasma shot in flight.
struct Missile {
    glm::vec3 position{0.0F};
    glm::vec3 direction{0.0F};     ///< For a map's weapon, this is the velocity.
    float life = 0.0F;             ///< Seconds left; 0 for an unused one.
    Weapon weapon = Weapon::none;  ///< None for the lab's launcher.
    bool has_quad = false;

    bool operator==(const Missile&) const = default;
};

constexpr float greatest_time_scale = 16.0F;

/// What a map has given the player since they last spawned. Times are on the game's clock.
struct Inventory {
    static constexpr int endless = 1000;  ///< Rounds that are never used up.

    std::array<bool, weapon_count> owned{};
    std::array<int, weapon_count> rounds{};
    Weapon held = Weapon::none;
    Weapon wanted = Weapon::none;  ///< It differs from `held` until the weapon can be changed.
    float weapon_clock = 0.0F;     ///< Milliseconds until the next shot or change.
    double quad_until = 0.0;
    double haste_until = 0.0;
    double flight_until = 0.0;
    bool long_jump = false;

    // From Source's `player_speedmod`.
    float time_scale = 1.0F;
    bool jump_barred = false;
    bool crouch_barred = false;

    bool operator==(const Inventory&) const = default;
};

/// The lasting effects of a teleport on the player, each in seconds.
struct Arrival {
    float no_backing = 0.0F;
    float held = 0.0F;
    float knocked_back = 0.0F;

    bool operator==(const Arrival&) const = default;
};

struct Course {
    enum class Phase { idle, ready, running, finished };

    Phase phase = Phase::idle;
    int checkpoint = 0;  ///< How many have been passed.
    int splits = 0;      ///< How many optional checkpoints have been passed.
    double time = 0.0;   ///< Seconds since the start was left.
    int track = 0;       ///< 0 for the main course; the others are bonuses.
    int stage = 0;       ///< The highest one that has been entered.

    bool operator==(const Course&) const = default;
};

/// What the player has lost to harm since they last spawned. Times are on the game's clock.
struct Health {
    float lost = 0.0F;
    /// Quake III's 25 extra points count down from this time. Harm to them moves it earlier.
    double bonus_since = 0.0;
    double next_burn = 0.0;   ///< When lava or slime may strike again.
    double suit_until = 0.0;  ///< When the protective suit runs out.

    bool operator==(const Health&) const = default;
};

/// A time on the game's clock that never comes.
constexpr double never = -1.0;

/// The state of one entity. It changes only at the entity's events, so an idle entity costs
/// nothing: a mover's place is worked out from the clock.
struct EntityState {
    double since = 0.0;             ///< When it last started moving, or fired.
    double due = never;             ///< When it next thinks: it arrives, or its wait is over.
    double touched = never;         ///< When the player last touched it, if that matters to it.
    glm::vec3 from{0.0F};           ///< Its place at the time `since`.
    glm::vec3 to{0.0F};             ///< Its place at the time `due`.
    EntityId next_due = no_entity;  ///< The one after it on the think queue.
    EntityId corner = no_entity;    ///< The corner that a train is at, or is going to.
    std::uint32_t count = 0;        ///< Each kind says what it counts.
    std::uint8_t phase = 0;         ///< Each kind has its own enum for this.
    bool moving = false;
    bool off = false;
    bool gone = false;

    bool operator==(const EntityState&) const = default;
};

/// A firing that waits for its entity's `delay`.
struct Firing {
    double due = 0.0;
    EntityId entity = no_entity;
    BodyId activator = 0;  ///< As in `TickContext`.

    bool operator==(const Firing&) const = default;
};

/// What each player in a game has of their own.
struct PlayerState {
    Player player;
    int spawn = 0;  ///< Which of the level's spawn points is in use.
    bool noclip = false;
    float gravity = 1.0F;     ///< A factor, from the last `trigger_gravity`.
    glm::vec3 carried{0.0F};  ///< The velocity of a belt or a wind, on top of the player's.
    KeySet keys = 0;
    Arrival arrival{};  ///< What is left of the last teleport's effects.
    Course course{};
    float reload = 0.0F;
    Health health{};
    Inventory inventory{};

    bool operator==(const PlayerState&) const = default;
};

/// All of a `WorldState` but its lists.
struct WorldCore {
    double time = 0.0;  ///< Seconds since the level was started afresh.
    /// Movers snap to Quake II's grid, so that a rider stays on that grid.
    bool movers_on_grid = false;
    /// The think queue: the entities that are due, the soonest first and then in the level's order.
    EntityId first_due = no_entity;

    bool operator==(const WorldCore&) const = default;
};

/// What all the players in a game share.
struct WorldState : WorldCore {
    std::vector<EntityState> entities;  ///< One for each of the level's.
    FixedList<Missile, 160> missiles;   ///< Enough for ten seconds of plasma with haste.
    FixedList<Firing, 1024> firings;    ///< The soonest first.
    Dynamics dynamics;

    bool operator==(const WorldState&) const = default;
};

/// Everything that changes in a play-through by one player. Saving, rewinding and predicting all
/// copy it. Copying it into another state of the same level allocates nothing. Its `dynamics` are
/// empty unless the level has crates; then they hold those, and last the player.
struct GameState : PlayerState, WorldState {
    bool operator==(const GameState&) const = default;
};

/// The same for equal states, on every platform.
[[nodiscard]] std::uint64_t hash_of(const GameState& state);

}  // namespace strafelab
