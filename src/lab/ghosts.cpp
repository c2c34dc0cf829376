#include "lab/ghosts.hpp"

#include <utility>

namespace strafelab {

void Twin::follow(const Input& input, double seconds, const Tuning& tuning) {
    time_ += seconds;
    // With longer ticks than the player's, a short tap could fall between two of them.
    missed_jump_ = missed_jump_ || input.command.jump;
    while (track_.end_time() + 1e-6 < time_) {
        Input own = input;
        own.command.jump = std::exchange(missed_jump_, false) || input.command.jump;
        const Happenings happenings = game_.tick(own, tuning);
        track_.add(game_.player(), game_.view(), own.command, happenings, tuning.settings);
    }
    track_.keep_last(1.0);
}

std::optional<Sample> Twin::pose(double behind) const {
    return track_.samples().empty() ? std::nullopt : std::optional{track_.at(time_ - behind)};
}

}  // namespace strafelab
