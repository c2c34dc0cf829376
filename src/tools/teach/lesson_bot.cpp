#include "tools/teach/lesson_bot.hpp"

#include "tools/teach/strafing.hpp"

#include <algorithm>

namespace strafelab {

LessonBot::LessonBot(const Lesson& lesson, const GameState& start, const Level& level,
                     const Tuning& tuning, const Technique& technique)
    : turn_rate(calm_turn_rate), level_(level), tuning_(tuning), technique_(technique),
      cache_(level.bodies), state_(start), start_(start.player.origin), attempt_(lesson, start_) {}

float LessonBot::seconds_played() const {
    return static_cast<float>(inputs_.size()) * technique_.tick_seconds;
}

void LessonBot::play(Input wanted) {
    constexpr float longest_seconds = 20.0F;
    if (is_over_) {
        return;
    }
    const float most = turn_rate * technique_.tick_seconds;
    wanted.command.yaw = turned_toward(command_.yaw, wanted.command.yaw, most);
    wanted.command.pitch = turned_toward(command_.pitch, wanted.command.pitch, most);
    command_ = wanted.command;

    const Player before = player();
    const std::optional<float> best = score();
    events_ = play_tick(state_, wanted, tuning_, level_, cache_);
    is_over_ = events_.placed_facing || seconds_played() > longest_seconds;
    if (!is_over_) {
        inputs_.push_back(wanted);
        attempt_.follow(before, player(), command_, events_, technique_);
        ticks_to_best_ = score() == best ? ticks_to_best_ : inputs_.size();
    }
}

std::vector<Input> LessonBot::inputs() const {
    constexpr float seconds_after = 1.0F;
    std::vector<Input> shown = inputs_;
    shown.resize(std::min(shown.size(),
                          ticks_to_best_ +
                              static_cast<std::size_t>(seconds_after / technique_.tick_seconds)));
    return shown;
}

}  // namespace strafelab
