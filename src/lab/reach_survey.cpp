#include "lab/reach_survey.hpp"

#include "game/game.hpp"

namespace strafelab {

void ReachSurvey::start(std::size_t threads) {
    const Level& level = *subject_.level;
    const Settings& settings = subject_.tuning.settings;
    SceneCache cache{level.bodies};
    Problem problem{subject_.level, subject_.tuning, starting_state(level, settings, cache),
                    subject_.skill};
    problem.start.spawn = subject_.spawn;
    act(problem.start, Action::respawn, settings, level, cache);
    survey_ = std::make_unique<SlicedSearch<Survey>>(problem, usual_targets(level), threads);
}

void ReachSurvey::work(const Subject& subject, double frame_seconds, std::size_t threads) {
    constexpr double snapshot = 0.3;
    constexpr std::uint64_t most_ticks = 100'000'000;
    if (subject != subject_) {
        stop();
        subject_ = subject;
        wait_ = snapshot;
    }
    wait_ -= frame_seconds;
    if (survey_ && wait_ > 0.0) {
        survey_->work(frame_seconds);
    } else if (survey_) {
        floors_ = survey_->search().floors();
        targets_ = survey_->search().targets();
        is_done_ = survey_->search().ticks_played() > most_ticks;
        wait_ = std::max(snapshot, 8.0 * frame_seconds);
        if (is_done_) {
            survey_.reset();
        }
    } else if (wait_ <= 0.0 && !is_done_) {
        start(threads);
        wait_ = snapshot;
    }
}

}  // namespace strafelab
