#pragma once

#include "game/game.hpp"
#include "run/playback.hpp"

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
    [[nodiscard]] const GameState& state() const { return state_; }
    [[nodiscard]] const Player& player() const { return state_.player; }
    [[nodiscard]] const Player& previous_player() const { return previous_.player; }
    [[nodiscard]] const View& view() const { return state_.view; }
    [[nodiscard]] const Input& last_input() const { return input_; }

    /// What the player now collides with. It refers to this.
    [[nodiscard]] Scene scene() const;

    Happenings tick(const Input& input, const Tuning& tuning);
    Happenings perform(Action action, const Settings& settings);

    /// Takes as its own the tick that a run on the same level has just played.
    void follow(const Playback& playback, const Happenings& happenings);

    /// A tick in which nothing moves.
    void stand_still();

    /// Takes the level and state of another, and keeps its own last inputs.
    void jump_to(const Playthrough& other);
    void jump_to(const Playback& playback);

    /// Goes on in a changed version of the level, with the player's position and velocity.
    void carry_to(std::shared_ptr<const Level> level, const Settings& settings);

    /// The pitch and yaw of the commands.
    [[nodiscard]] glm::vec2 angles(float blend) const;
    [[nodiscard]] Camera camera(glm::vec2 facing, float blend, const Settings& settings) const;
    [[nodiscard]] std::vector<glm::vec3> mover_offsets(float blend) const;

    /// The nearest sign within reach that offers settings; null if there is none.
    [[nodiscard]] const Sign* sign_at_hand() const;

private:
    /// So that no picture shows the player on the way to where they were put.
    void forget_previous() { previous_ = state_; }

    std::shared_ptr<const Level> level_;
    GameState state_;
    GameState previous_;
    Input input_;
    Input previous_input_;
};

}  // namespace strafelab
