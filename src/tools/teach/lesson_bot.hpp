#pragma once

#include "game/game.hpp"
#include "tools/bot/technique.hpp"
#include "tools/teach/attempt.hpp"

#include <vector>

namespace strafelab {

/// Plays a lesson from a script, and turns the view no faster than a person could. Its arguments
/// must outlive it. The lessons all face +x.
class LessonBot {
public:
    LessonBot(const Lesson& lesson, const GameState& start, const Level& level,
              const Tuning& tuning, const Technique& technique);

    /// One tick, in which the view turns toward that of `wanted`. It does nothing once the bot
    /// has fallen or the time is up.
    void play(Input wanted);

    /// These ask `wanted` for each tick's command.
    template <class Wanted>
    void play_for(float seconds, Wanted wanted) {
        const float end = seconds_played() + seconds;
        play_until([&] { return seconds_played() >= end; }, wanted);
    }

    template <class Done, class Wanted>
    void play_until(Done is_done, Wanted wanted) {
        while (!is_over_ && !is_done()) {
            play({wanted()});
        }
    }

    template <class Wanted>
    void jump(Wanted wanted) {
        // Quake II refuses a jump for a moment after a hard landing, so keep trying.
        do {
            Command command = wanted();
            command.jump = !command_.jump;
            play({command});
        } while (!is_over_ && !events_.moves.jumped);
        play_until([this] { return player().on_ground; }, wanted);
    }

    /// Degrees a second that the view may turn.
    float turn_rate;

    [[nodiscard]] const Player& player() const { return state_.player; }
    [[nodiscard]] glm::vec3 displacement() const { return player().origin - start_; }
    [[nodiscard]] const Command& command() const { return command_; }
    [[nodiscard]] const GameEvents& events() const { return events_; }
    [[nodiscard]] const Technique& technique() const { return technique_; }
    [[nodiscard]] const Settings& settings() const { return tuning_.settings; }

    [[nodiscard]] std::optional<float> score() const { return attempt_.best(); }

    /// The inputs played, up to a little after the best score.
    [[nodiscard]] std::vector<Input> inputs() const;

private:
    [[nodiscard]] float seconds_played() const;

    const Level& level_;
    const Tuning& tuning_;
    const Technique& technique_;
    SceneCache cache_;
    GameState state_;
    glm::vec3 start_;
    Attempt attempt_;
    Command command_;
    GameEvents events_;
    std::vector<Input> inputs_;
    std::size_t ticks_to_best_ = 0;
    bool is_over_ = false;
};

}  // namespace strafelab
