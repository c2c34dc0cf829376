#pragma once

#include "base/fixed_list.hpp"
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

/// What a teleporter goes on doing to an arriving player, each in seconds.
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
    int splits = 0;      ///< The same, of those that are optional.
    double time = 0.0;   ///< Seconds since the start was left.

    bool operator==(const Course&) const = default;
};

/// As a time on the game's clock.
constexpr double never = -1.0;

/// What one entity has done. Between its events nothing here changes, so it needs no ticking:
/// a mover's place follows from the clock.
struct EntityState {
    double since = 0.0;             ///< When it last set off, or fired.
    double due = never;             ///< When it arrives, or its wait is over.
    double touched = never;         ///< When the player last touched it, if that matters to it.
    glm::vec3 from{0.0F};           ///< Its place at `since`,
    glm::vec3 to{0.0F};             ///< and at `due`.
    EntityId next_due = no_entity;  ///< The one after it on the think queue.
    EntityId corner = no_entity;    ///< That a train is at or bound for.
    std::uint32_t count = 0;        ///< Of uses; a lock's switches, as bits; a train's pace.
    std::uint8_t phase = 0;         ///< Each kind has its own.
    bool moving = false;
    bool off = false;
    bool gone = false;

    bool operator==(const EntityState&) const = default;
};

/// A firing that waits for its entity's `delay`.
struct Firing {
    double due = 0.0;
    EntityId entity = no_entity;

    bool operator==(const Firing&) const = default;
};

/// All of a `GameState` but its lists.
struct GameCore {
    Player player;
    double time = 0.0;  ///< Seconds since the level was started afresh.
    int spawn = 0;      ///< Which of the level's spawn points is in use.
    bool noclip = false;
    bool movers_on_grid = false;  ///< They keep to Quake II's, so that a rider stays on it.
    float gravity = 1.0F;         ///< A factor, from the last `trigger_gravity`.
    glm::vec3 carried{0.0F};      ///< The velocity of a belt or a wind, on top of the player's.
    KeySet keys = 0;
    Arrival arrival;  ///< What is left of it.
    Course course;
    float reload = 0.0F;

    /// The think queue: the entities that are due, the soonest first and then in the level's order.
    EntityId first_due = no_entity;

    bool operator==(const GameCore&) const = default;
};

/// All of a play-through that changes. Saving, rewinding and predicting are copies of it, and a
/// copy into another state of the same level allocates nothing.
struct GameState : GameCore {
    std::vector<EntityState> entities;  ///< One for each of the level's.
    FixedList<Rocket, 16> rockets;
    FixedList<Firing, 1024> firings;  ///< The soonest first.

    bool operator==(const GameState&) const = default;
};

/// The same for equal states, on every platform.
[[nodiscard]] std::uint64_t hash_of(const GameState& state);

}  // namespace strafelab
