#include "lab/features/reach_survey.hpp"

#include "game/game.hpp"
#include "lab/features/route_finder.hpp"

namespace strafelab {

void ReachSurvey::start() {
    const Level& level = *subject_.level;
    const Settings& settings = subject_.tuning.settings;
    SceneCache cache{level.bodies};
    Problem problem{subject_.level, subject_.tuning, starting_state(level, settings, cache),
                    subject_.skill};
    problem.start.spawn = subject_.spawn;
    act(problem.start, Action::respawn, settings, level, cache);
    survey_ =
        std::make_unique<SlicedSearch<Survey>>(problem, usual_targets(level), lab.host.threads);
}

void ReachSurvey::stop() {
    subject_ = {};
    survey_.reset();
    is_done_ = false;
    floors_.clear();
    targets_.clear();
}

void ReachSurvey::on_frame(double seconds) {
    constexpr double interval = 0.3;
    constexpr std::uint64_t most_ticks = 100'000'000;
    if (!lab.config().preferences.show.reach) {
        stop();
        return;
    }
    if (lab.feature<RouteFinder>().is_searching()) {
        return;
    }
    const Subject subject{lab.session.map().shared_level(), lab.tuner.playing(),
                          lab.config().preferences.highest_skill(),
                          lab.session.game().state().spawn};
    if (subject != subject_) {
        stop();
        subject_ = subject;
        wait_ = interval;
    }
    wait_ -= seconds;
    if (survey_ && wait_ > 0.0) {
        survey_->work(seconds);
    } else if (survey_) {
        floors_ = survey_->search().floors();
        targets_ = survey_->search().targets();
        is_done_ = survey_->search().ticks_played() > most_ticks;
        wait_ = std::max(interval, 8.0 * seconds);
        if (is_done_) {
            survey_.reset();
        }
    } else if (wait_ <= 0.0 && !is_done_) {
        start();
        wait_ = interval;
    }
}

}  // namespace strafelab
