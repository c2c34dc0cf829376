#pragma once

#include "run/timeline.hpp"

#include <glm/vec2.hpp>

#include <memory>
#include <vector>

namespace strafelab {

/// A game on a level as of its last two ticks, so that a frame can be drawn between them. A copy is
/// a game of its own. Where there is a `blend`, 0 is the tick before the last and 1 the last.
class Playthrough {
public:
    /// The player stands at the first spawn point.
    Playthrough(std::shared_ptr<const Level> level, const Settings& settings);

    [[nodiscard]] const Level& level() const { return *level_; }
    [[nodiscard]] const std::shared_ptr<const Level>& shared_level() const { return level_; }
    [[nodiscard]] const Snapshot& snapshot() const { return now_; }
    [[nodiscard]] const GameState& state() const { return now_.game; }
    [[nodiscard]] const Player& player() const { return now_.game.player; }
    [[nodiscard]] const Player& previous_player() const { return previous_.game.player; }
    [[nodiscard]] const View& view() const { return now_.view; }
    [[nodiscard]] const Input& last_input() const { return input_; }
    [[nodiscard]] bool has_cheated() const { return cheats_.has_cheated(); }
    [[nodiscard]] std::string_view cheat() const { return cheats_.cheat(); }

    /// What the player now collides with. This object must outlive it.
    [[nodiscard]] GameScene scene(Model model) const {
        return {*level_, now_.game, *cache_, model};
    }

    GameEvents tick(const Input& input, const Tuning& tuning);
    GameEvents perform(Action action, const Settings& settings);

    /// Copies the tick that a timeline on the same level has just played.
    void follow(const Timeline& timeline, const GameEvents& events);

    /// At rest, and out of solid unless in noclip. It gives up the lap.
    void put_at(glm::vec3 origin, const Settings& settings);

    /// Moves the player to the nearest free spot if they are in solid, and keeps their velocity.
    void unstick(const Settings& settings);

    /// A tick in which nothing moves.
    void stand_still();

    /// Takes the level and state of another, and keeps its own last inputs.
    void jump_to(const Playthrough& other);
    void jump_to(const Timeline& timeline);

    /// Goes on in a changed version of the level, with the player's position and velocity.
    void carry_to(std::shared_ptr<const Level> level, const Settings& settings);

    /// The pitch and yaw of the commands.
    [[nodiscard]] glm::vec2 angles(float blend) const;
    [[nodiscard]] Camera camera(glm::vec2 facing, float blend, const Settings& settings) const;
    /// One for each body.
    [[nodiscard]] std::vector<Pose> poses(float blend, Model model) const;

private:
    /// So that no frame interpolates across a teleport.
    void forget_previous() { previous_ = now_; }
    void set_level(std::shared_ptr<const Level> level);

    std::shared_ptr<const Level> level_;
    std::shared_ptr<SceneCache> cache_;  ///< Copies share it.
    Snapshot now_;
    Snapshot previous_;
    CheatTracker cheats_;
    Input input_;
    Input previous_input_;
};

}  // namespace strafelab
