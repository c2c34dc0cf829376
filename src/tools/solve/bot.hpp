#pragma once

#include "game/game.hpp"
#include "movement/rules/stance.hpp"
#include "tools/solve/goal.hpp"
#include "tools/solve/node.hpp"

namespace strafelab {

/// Plays macro actions with the game's own tick, and with only the keys and mouse that the skill
/// allows. Its arguments must outlive it.
class Bot {
public:
    Bot(const Problem& problem, const Technique& technique);

    /// Goes back to the problem's start.
    void restart();
    void resume(const Node& node);
    void begin(const MacroAction& action);

    /// Returns false if the route must end: it needs more than the skill allows, or what is banned.
    [[nodiscard]] bool tick();

    /// A search node for the current state.
    [[nodiscard]] NodePtr node();

    [[nodiscard]] const GameState& state() const { return state_; }
    [[nodiscard]] const Player& player() const { return state_.player; }
    [[nodiscard]] Box box() const { return box_of(settings_.body, player().crouched); }
    [[nodiscard]] const Input& input() const { return input_; }
    [[nodiscard]] const GameEvents& events() const { return events_; }
    [[nodiscard]] int ticks() const { return ticks_; }
    [[nodiscard]] int ticks_in(float seconds) const { return static_cast<int>(seconds / dt_) + 1; }
    [[nodiscard]] float seconds() const { return static_cast<float>(ticks_) * dt_; }

    /// Whether a floor, water, a ladder or a steep slope is keeping the player from falling.
    [[nodiscard]] bool is_held_up() const { return held_up_; }

    /// Whether the player's box could go straight there, stepping up once.
    [[nodiscard]] bool has_way_to(glm::vec3 origin);
    /// Until the launcher, or the map's weapon, can fire again.
    [[nodiscard]] float seconds_to_shot() const {
        return std::max(state_.reload, state_.inventory.weapon_clock / 1000.0F);
    }
    [[nodiscard]] bool uses_map_weapons() const {
        return strafelab::uses_map_weapons(*problem_.level, problem_.tuning);
    }
    /// The horizontal normal of a wall that the player stands against; zero if there is none.
    [[nodiscard]] glm::vec3 wall_beside();
    /// Whether a rocket would get near there.
    [[nodiscard]] bool has_shot_at(glm::vec3 point);

    /// How many of `Restrictions::via` have been passed.
    [[nodiscard]] std::size_t points_passed() const { return points_passed_; }

    Foothold foothold;
    Approach approach;
    std::uint64_t ticks_played = 0;

private:
    [[nodiscard]] Input next_input();
    [[nodiscard]] bool wants_jump();
    [[nodiscard]] bool is_at_edge();
    void run_toward(float heading, float view);
    void strafe_toward(float heading, const Strafe& strafe);
    void press(KeyPair keys);
    /// Turns as far as one tick allows. Returns whether that is all the way.
    bool turn(float& angle, float wanted) const;
    void play_within_speed_rule();
    [[nodiscard]] bool has_broken_ban() const;

    const Problem& problem_;
    const Technique& technique_;
    const Settings& settings_;
    float dt_;
    int ticks_between_keys_;
    SceneCache cache_;
    GoalTester banned_marks_;

    GameState state_;
    InputState input_state_;
    int ticks_ = 0;
    std::size_t points_passed_ = 0;
    Input input_;
    GameEvents events_;
    bool held_up_ = false;

    MacroAction action_;  ///< Its `ticks` counts those played so far.
    bool has_jumped_ = false;
    bool has_shot_ = false;
    std::shared_ptr<const Trail> trail_;
    std::vector<MacroAction> since_trail_;
    PackedState last_packed_;

    // For undoing a tick: an earlier state, and the inputs played since.
    GameState backup_;
    std::vector<Input> since_backup_;
};

}  // namespace strafelab
