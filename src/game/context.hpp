#pragma once

// What the steps of a tick and the entities' behaviours work with.

#include "game/events.hpp"
#include "game/game_scene.hpp"
#include "game/tuning.hpp"
#include "movement/rules/environment.hpp"
#include "movement/rules/stance.hpp"

#include <span>
#include <utility>

namespace strafelab {

/// Past this many uses in one tick, the rest are cut.
constexpr int most_uses = 1024;

/// One link in a chain of entities that trigger each other; used to detect loops.
struct FiringChain {
    EntityId entity = no_entity;
    const FiringChain* cause = nullptr;
    int length = 1;
};

/// What a game of several players keeps of its entities, beyond their states.
struct EntityLog {
    struct Fired {
        EntityId entity = no_entity;
        BodyId activator = 0;
    };

    std::vector<BodyId> activators;  ///< For each entity, whom its next think is for.
    ReservedVector<Fired> fired;     ///< In this tick, for as long as there is room.
};

/// All that one tick, or one action between ticks, reads and changes for one player.
struct TickContext {
    TickContext(GameState& game, const Settings& in_force, const Level& whole, SceneCache& cache,
                GameEvents& so_far)
        : state(game), actor(game), player(game.player), settings(in_force), level(whole),
          scene(whole, game, cache, in_force.model), events(so_far), dt(tick_length(in_force)),
          before(game.time) {}

    TickContext(WorldState& world, PlayerState& own, const Settings& in_force, const Level& whole,
                SceneCache& cache, GameEvents& so_far, float seconds)
        : state(world), actor(own), player(own.player), settings(in_force), level(whole),
          scene(whole, world, cache, in_force.model), events(so_far), dt(seconds),
          before(world.time) {}

    [[nodiscard]] Box box() const { return box_of(settings.body, player.crouched); }

    WorldState& state;
    PlayerState& actor;  ///< "The player", to every entity that acts in this context.
    Player& player;
    const Settings& settings;
    const Level& level;
    GameScene scene;
    GameEvents& events;
    float dt;
    double before;  ///< The time when the tick began.
    int uses_left = most_uses;
    const FiringChain* chain = nullptr;
    bool at_start = false;  ///< The player has touched a start zone.
    bool harm = false;      ///< As in `Tuning`.
    bool items = true;      ///< The same.

    // Only in a game of several players.
    BodyId activator = 0;  ///< The actor's body. What acts after a delay acts on them.
    EntityLog* log = nullptr;
};

/// Why an entity is used.
struct Use {
    EntityId by = no_entity;
    Switching switching = Switching::toggle;
    InputKind input = InputKind::use;
    float value = 0.0F;  ///< The parameter of a Source input such as `SetSpeed`.
};

/// What the zones that the player is in, and the floor, do to this tick's movement.
struct VolumeEffects {
    Environment environment;
    glm::vec3 carry{0.0F};  ///< Units/s by which a belt or a wind moves the player.
    float lift = 0.0F;      ///< Units/s² upward.
};

/// An entity together with its state in the game that is being played.
struct EntityRef {
    EntityRef(TickContext& whole, EntityId which)
        : context(whole), id(which), entity(whole.level.entities[which]),
          state(whole.state.entities[which]) {}

    [[nodiscard]] double now() const { return context.state.time; }
    [[nodiscard]] glm::vec3 place() const { return place_of(entity, state, now()); }
    [[nodiscard]] std::span<const EntityId> group(GroupId which) const {
        return context.level.groups[which];
    }

    template <class Phase>
    [[nodiscard]] Phase phase() const {
        return static_cast<Phase>(state.phase);
    }
    template <class Phase>
    void set_phase(Phase phase) const {
        state.phase = static_cast<std::uint8_t>(phase);
    }

    /// Records a touch. Returns false if it was touched on the last tick too, or already in this.
    [[nodiscard]] bool is_newly_touched() const {
        const double last = std::exchange(state.touched, now());
        return last != context.before && last != now();
    }
    void tell(Message::Kind kind, std::uint32_t number = 0) const {
        context.events.message = Message{kind, id, number};
    }
    /// Whether a use leaves it off.
    [[nodiscard]] bool is_off_after(const Use& use) const {
        return use.switching == Switching::toggle ? !state.off : use.switching == Switching::off;
    }

    // In think_queue.cpp.

    /// Schedules its `think`, in place of any that is pending. A past time means the next tick.
    void think_at(double time) const;
    void think_in(float seconds) const { think_at(now() + double{seconds}); }
    /// Starts moving from where it is, and thinks on arriving. `late` is how many seconds ago it
    /// should have started.
    void travel_to(glm::vec3 goal, float speed, double late = 0.0) const;
    /// Stays where it is, and cancels its next think.
    void halt() const;
    /// Takes back the move of this tick, and goes on from there in the next.
    void hold_back() const;

    // In firing.cpp.

    /// After its delay: shows its message, kills, and uses its targets.
    void fire() const;
    void fire_now() const;
    void remove_from_game() const;
    /// Whether its master keeps it from working.
    [[nodiscard]] bool is_locked() const;
    void use(const Use& use) const;

    /// Sends an event to its behaviour, unless it has been removed: `send(&Behaviour::shot)`.
    template <class Event, class... Arguments>
    void send(Event event, const Arguments&... arguments) const {
        if (!state.gone) {
            context.events.entities_acted = true;
            (*entity.behaviour.*event)(*this, arguments...);
        }
    }

    TickContext& context;
    EntityId id;
    const Entity& entity;
    EntityState& state;
};

/// Puts an entity on the think queue for `due`, or takes it off for `never`.
void schedule(WorldState& state, EntityId id, double due);

/// Runs the thinks and the delayed firings that are due, the earliest first.
void run_think_queue(TickContext& context);

/// Runs only the first of them. `next_activator` says for whom.
void run_next_due(TickContext& context);
[[nodiscard]] BodyId next_activator(const WorldState& state, const EntityLog& log);

[[nodiscard]] inline bool is_anything_due(const WorldState& state) {
    const double now = state.time + on_time;
    return (state.first_due != no_entity && state.entities[state.first_due].due <= now) ||
           (!state.firings.empty() && state.firings[0].due <= now);
}

/// The shortest delay. It is shorter than any tick, so it always means the next one.
constexpr double next_tick = 1e-4;

}  // namespace strafelab
