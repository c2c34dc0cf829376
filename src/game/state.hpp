#pragma once

#include "base/fixed_list.hpp"
#include "game/dynamics.hpp"
#include "level/level.hpp"

#include <strafelab/movement.hpp>

#include <cstdint>
#include <vector>

namespace strafelab {

/// Seconds after which a rocket that has hit nothing is gone.
constexpr float rocket_life = 5.0F;

struct Rocket {
    glm::vec3 position{0.0F};
    glm::vec3 direction{0.0F};
    float life = 0.0F;  ///< Seconds left; 0 for an unused one.

    bool operator==(const Rocket&) const = default;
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
    FixedList<Rocket, 16> rockets;
    FixedList<Firing, 1024> firings;  ///< The soonest first.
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
