#include "lab/racing.hpp"

#include "base/text.hpp"

#include <cmath>

namespace strafelab {

void Racing::race(const Replay& run, double elapsed) {
    if (run.length() == 0) {
        throw Error(one_line(run.source()) + ": has no rows to race");
    }
    ghost_ = Ghost{run.track(), run.lap_began()};
    source_ = run.source();
    elapsed_ = elapsed;
}

void Racing::toggle_twin(const Playthrough& game) {
    twin_ = twin_ ? std::nullopt : std::optional{Twin{game}};
}

void Racing::follow(const Playthrough& game, const GameEvents& events, double seconds,
                    const Tuning& twin_tuning) {
    elapsed_ += seconds;
    splits_.follow(game.state().course, events);
    if (twin_ && events.placed_facing) {
        twin_.emplace(game);
    } else if (twin_) {
        twin_->follow(game.last_input(), seconds, twin_tuning);
    }
}

void Racing::restart(const Playthrough& game, double elapsed) {
    elapsed_ = elapsed;
    records_.abandon_lap();
    splits_ = {};
    if (twin_) {
        twin_.emplace(game);
    }
}

std::optional<Split> Racing::fresh_split(const Course& course) const {
    constexpr double shown_for = 3.0;
    const std::span<const double> times = splits_.times();
    if (course.phase != Course::Phase::running || times.empty() || std::isnan(times.back()) ||
        course.time > times.back() + shown_for) {
        return std::nullopt;
    }
    const std::span<const double> best = records_.best_splits().times();
    const std::size_t last = times.size() - 1;
    return last < best.size() && !std::isnan(best[last])
               ? Split{times[last], times[last] - best[last]}
               : Split{times[last]};
}

std::vector<GhostPose> Racing::poses(const Course& course, double behind, bool with_best) const {
    std::vector<GhostPose> all;
    const auto add = [&](GhostPose::Kind kind, const std::optional<Ghost>& ghost) {
        if (ghost && ghost->course_began && course.phase == Course::Phase::running) {
            all.push_back({kind, ghost->track.at(*ghost->course_began + course.time - behind)});
        } else if (ghost && kind == GhostPose::Kind::race) {
            const bool at_start = ghost->course_began && course.phase == Course::Phase::ready;
            all.push_back(
                {kind, ghost->track.at(at_start ? *ghost->course_began : elapsed_ - behind)});
        }
    };
    add(GhostPose::Kind::race, ghost_);
    if (with_best) {
        add(GhostPose::Kind::best, records_.best_ghost());
    }
    if (const std::optional<Sample> pose = twin_ ? twin_->pose(behind) : std::nullopt) {
        all.push_back({GhostPose::Kind::twin, *pose});
    }
    return all;
}

}  // namespace strafelab
