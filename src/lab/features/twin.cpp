#include "lab/features/twin.hpp"

#include "base/maths.hpp"

#include <utility>

namespace strafelab {
namespace {

bool is_moving(const Player& player) {
    return horizontal_length(player.velocity) > 1.0F;
}

}  // namespace

void Twin::follow(const Input& input, double seconds, const Tuning& tuning) {
    time_ += seconds;
    // With longer ticks than the player's, a short tap could fall between two of them.
    missed_jump_ = missed_jump_ || input.command.jump;
    while (track_.end_time() + 1e-6 < time_) {
        Input own = input;
        own.command.jump = std::exchange(missed_jump_, false) || input.command.jump;
        const GameEvents events = game_.tick(own, tuning);
        track_.add(tick_length(tuning.settings), game_.snapshot(), own.command, events,
                   tuning.settings);
    }
    if (is_moving(game_.player())) {
        heading_ = unit(horizontal(game_.player().velocity));
    }
    track_.keep_last(1.0);
}

std::optional<Sample> Twin::pose(double behind) const {
    return track_.samples().empty() ? std::nullopt : std::optional{track_.at(time_ - behind)};
}

std::optional<float> Twin::lead_over(const Player& player) const {
    const Player& own = game_.player();
    if (!heading_ || is_moving(own) || is_moving(player)) {
        return std::nullopt;
    }
    return glm::dot(own.origin - player.origin, *heading_);
}

}  // namespace strafelab
