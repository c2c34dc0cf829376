#pragma once

#include "lab/replay.hpp"

#include <glm/vec2.hpp>

#include <memory>
#include <vector>

namespace strafelab {

/// A game on a level as of its last two ticks, so that a picture can fall between them. A copy is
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
    [[nodiscard]] bool noclip_helped() const { return noclip_.has_helped(); }
    [[nodiscard]] std::string_view helper() const { return noclip_.helper(); }

    /// What the player now collides with. It refers to this.
    [[nodiscard]] GameScene scene(Model model) const {
        return {*level_, now_.game, *cache_, model};
    }

    GameEvents tick(const Input& input, const Tuning& tuning);
    GameEvents perform(Action action, const Settings& settings);

    /// Takes as its own the tick that a run on the same level has just played.
    void follow(const Playback& playback, const GameEvents& events);

    /// At rest, and out of solid unless in noclip. It gives up the lap.
    void put_at(glm::vec3 origin, const Settings& settings);

    /// A tick in which nothing moves.
    void stand_still();

    /// Takes the level and state of another, and keeps its own last inputs.
    void jump_to(const Playthrough& other);
    void jump_to(const Replay& replay);

    /// Goes on in a changed version of the level, with the player's position and velocity.
    void carry_to(std::shared_ptr<const Level> level, const Settings& settings);

    /// The pitch and yaw of the commands.
    [[nodiscard]] glm::vec2 angles(float blend) const;
    [[nodiscard]] Camera camera(glm::vec2 facing, float blend, const Settings& settings) const;
    /// One for each body.
    [[nodiscard]] std::vector<Pose> poses(float blend, Model model) const;

    /// The nearest sign within reach that offers settings; null if there is none.
    [[nodiscard]] const Sign* sign_at_hand() const;

private:
    /// So that no picture shows the player on the way to where they were put.
    void forget_previous() { previous_ = now_; }
    void set_level(std::shared_ptr<const Level> level);

    std::shared_ptr<const Level> level_;
    std::shared_ptr<SceneCache> cache_;  ///< Copies share it.
    Snapshot now_;
    Snapshot previous_;
    CheatTracker noclip_;
    Input input_;
    Input previous_input_;
};

}  // namespace strafelab
