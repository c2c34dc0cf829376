#pragma once

#include "game/game_scene.hpp"
#include "game/happenings.hpp"
#include "game/tuning.hpp"

#include <span>
#include <utility>

namespace strafelab {

/// Past this many uses in one tick, the rest are cut.
constexpr int most_uses = 1024;

/// A firing that is under way, and the one that caused it.
struct Chain {
    MachineId machine = no_machine;
    const Chain* cause = nullptr;
    int length = 1;
};

/// One tick, or one action, as the machines see it.
struct Works {
    Works(GameState& game, const Settings& in_force, const Level& whole, SceneCache& cache,
          Happenings& so_far)
        : state(game), player(game.player), settings(in_force), level(whole),
          scene(whole, game, cache, in_force.model), happenings(so_far), dt(tick_length(in_force)),
          before(game.time) {}

    [[nodiscard]] Box box() const { return player_box(settings, player.crouched); }

    GameState& state;
    Player& player;
    const Settings& settings;
    const Level& level;
    GameScene scene;
    Happenings& happenings;
    float dt;
    double before;  ///< The time when the tick began.
    int uses_left = most_uses;
    const Chain* chain = nullptr;
    bool at_start = false;  ///< The player has touched a start zone.
};

/// Why a machine is used.
struct Use {
    MachineId by = no_machine;
    Switching switching = Switching::toggle;
    Order order = Order::use;
};

/// Whether a machine's master keeps it from working.
[[nodiscard]] bool is_locked(const Machine& machine, const Works& works);

/// One machine in the works.
struct Part {
    Part(Works& whole, MachineId which)
        : works(whole), id(which), machine(whole.level.machines[which]),
          state(whole.state.machines[which]) {}

    [[nodiscard]] double now() const { return works.state.time; }
    [[nodiscard]] glm::vec3 place() const { return place_of(machine, state, now()); }
    [[nodiscard]] std::span<const MachineId> group(GroupId which) const {
        return works.level.groups[which];
    }

    template <class Phase>
    [[nodiscard]] Phase phase() const {
        return static_cast<Phase>(state.phase);
    }
    template <class Phase>
    void set_phase(Phase phase) const {
        state.phase = static_cast<std::uint8_t>(phase);
    }

    /// Notes a touch. Returns false if it goes on from the last tick.
    [[nodiscard]] bool is_newly_touched() const {
        return std::exchange(state.touched, now()) != works.before;
    }
    void tell(Message::Kind kind, std::uint32_t number = 0) const {
        works.happenings.message = Message{kind, id, number};
    }
    /// Whether a use leaves it off.
    [[nodiscard]] bool is_off_after(const Use& use) const {
        return use.switching == Switching::toggle ? !state.off : use.switching == Switching::off;
    }

    // In agenda.cpp.

    /// Replaces any earlier time. One that has passed means the next tick.
    void wake_at(double time) const;
    void wake_in(float seconds) const { wake_at(now() + double{seconds}); }
    /// Sets off from where it is, and wakes on arriving. `late` is by how much it should have set
    /// off earlier.
    void travel_to(glm::vec3 goal, float speed, double late = 0.0) const;
    /// Stays where it is, and wakes for nothing.
    void halt() const;
    /// Takes back the move of this tick, and goes on from there in the next.
    void hold_back() const;

    // In firing.cpp.

    /// After its delay: shows its message, kills, and uses its targets.
    void fire() const;
    void fire_now() const;
    /// Removes it from the game.
    void vanish() const;
    [[nodiscard]] bool is_locked() const { return strafelab::is_locked(machine, works); }

    // In behaviours.cpp.
    void use(const Use& use) const;

    Works& works;
    MachineId id;
    const Machine& machine;
    MachineState& state;
};

/// Puts a machine on the agenda for `due`, or takes it off for `never`.
void schedule(GameState& state, MachineId id, double due);

/// Wakes the machines, and makes the firings, that are due.
void run_agenda(Works& works);

[[nodiscard]] inline bool is_anything_due(const GameState& state) {
    const double now = state.time + on_time;
    return (state.first_due != no_machine && state.machines[state.first_due].due <= now) ||
           (!state.firings.empty() && state.firings[0].due <= now);
}

/// The least time ahead for which anything is planned. It is within any tick.
constexpr double next_tick = 1e-4;

}  // namespace strafelab
