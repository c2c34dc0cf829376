#pragma once

// A tick of a game that has dynamic bodies: crates, several players, or a user's movers. The public
// `Scene` plays these, and so does the sandbox on a map with crates. Each player takes the same
// steps as in `play_tick`, and one player alone gets the same bits.

#include "game/steps.hpp"

#include <span>

namespace strafelab {

/// How near to a body its riders are. In Half-Life and Source they stand up to 2 units above it.
constexpr float rider_reach = 2.5F;

/// A player in such a tick.
struct Participant {
    PlayerState state{};
    Slot slot = no_slot;
    Input input{};

    // What the tick has done to them.
    Ride ride{};
    BodyId squeezed_by = 0;
    Contact pushed_by{};
    GameEvents events{};
};

/// Something that a user has asked of the map's entities, for the next tick.
struct EntityRequest {
    GroupId used = 0;
    BodyId shot = 0;
    BodyId activator = 0;
};

/// All that such a tick reads and changes.
struct SharedTick {
    WorldState& world;
    const Level& level;
    const Settings& settings;
    std::span<Participant> players;
    std::span<SceneCache> player_caches;  ///< One for each player.
    SceneCache& cache;                    ///< For all else. It may be one of those.

    /// Players take their turns from the last to the first, so that none always goes first.
    bool backwards = false;
    std::span<const EntityRequest> requests{};
    EntityLog* log = nullptr;  ///< Null if there is only ever one player.
    bool harm = false;         ///< As in `Tuning`.
    bool items = true;         ///< The same.

    // These are the tick's own.
    float dt = tick_length(settings);
    double before = world.time;
    int uses_left = most_uses;

    [[nodiscard]] Dynamics& dynamics() const { return world.dynamics; }
    [[nodiscard]] TickContext context_for(Participant& player, SceneCache& with) const;
    [[nodiscard]] GameScene scene_for(Slot slot) const;
};

/// It allocates nothing.
void play_shared_tick(SharedTick& tick);

/// Moves a player's dynamic body to where the player is. `was_placed` says that they did not travel
/// there.
void follow_player(Dynamics& dynamics, Slot slot, const PlayerState& state,
                   const Settings& settings, bool was_placed);

// In shoving.cpp.

/// Lets a mover make its move, carrying and pushing players and crates, and those what they carry
/// or touch in turn. `scene` shows the mover at the end of the move, and `room` is where it may
/// touch something. If one cannot give way, nothing is moved, and its slot is returned; else
/// `no_slot`.
[[nodiscard]] Slot shove_boxes(SharedTick& tick, GameScene& scene, BodyIndex mover,
                               const BodyMove& move, const Box& room, glm::vec3 velocity);

/// Backs a box away from any other that it touches or all but touches. Rounding could otherwise put
/// it inside one that stopped just outside it. Returns its new position.
[[nodiscard]] glm::vec3 kept_apart(const Dynamics& dynamics, Slot slot, const CollisionScene& scene,
                                   Margin margin);

// In crates.cpp.

/// Lets a player push the crate that they are walking into, and takes them along. Returns the
/// velocity that they share with it; zero if they push none.
[[nodiscard]] glm::vec3 push_crate(SharedTick& tick, TickContext& context, const Command& command);

/// Lets the crates that are awake fall and slide.
void move_crates(SharedTick& tick);

}  // namespace strafelab
