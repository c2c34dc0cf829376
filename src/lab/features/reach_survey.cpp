#include "lab/features/reach_survey.hpp"

#include "base/text.hpp"
#include "game/game.hpp"
#include "lab/features/route_finder.hpp"
#include "run/builder.hpp"
#include "tools/solve/report.hpp"

#include <fmt/format.h>

namespace strafelab {
namespace {

void do_watch_finding(Lab& lab, const Words& words) {
    const ReachSurvey& survey = lab.feature<ReachSurvey>();
    const std::size_t count = survey.findings().size();
    const double number = words.size() > 1 ? parse_number<double>(words[1]).value_or(0.0) : 1.0;
    if (number < 1.0 || number > static_cast<double>(count)) {
        throw Error(count == 0 ? "the survey has found no skip or trap; 'show_reach 1' starts it"
                               : fmt::format("expected a number from 1 to {}", count));
    }
    lab.watch(survey.proof_of(survey.findings()[static_cast<std::size_t>(number) - 1]),
              lab.session.map());
}

}  // namespace

std::vector<ConsoleCommand> ReachSurvey::commands() {
    return {{"watchfinding", "[NUMBER]", "Watch a skip or a trap that the survey has found.",
             do_watch_finding}};
}

Run ReachSurvey::proof_of(const Finding& finding) const {
    const Survey& survey = survey_->search();
    const Problem& problem = survey.problem();
    Run opening =
        RunBuilder{lab.session.map().file(), *problem.level, {problem.start}, problem.tuning}.run();
    opening.source = "the survey's proof";
    return played_run(std::move(opening), survey.inputs_for(*finding.proof), *problem.level);
}

void ReachSurvey::copy_results() {
    const Survey& survey = survey_->search();
    const Findings found{survey};
    floors_ = survey.floors();
    targets_ = found.targets;
    is_done_ = survey.has_ended_cycle();
    findings_.clear();
    for (const Trap& trap : found.traps) {
        findings_.push_back({Finding::Kind::trap, trap_text(trap, *found.level), trap.proof});
    }
    for (const Skip& skip : found.skips) {
        findings_.push_back({Finding::Kind::skip, skip_text(skip, found), skip.proof});
    }
    for (const Leak& leak : found.leaks) {
        findings_.push_back({Finding::Kind::leak, leak_text(leak), leak.node});
    }
}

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
    findings_.clear();
}

void ReachSurvey::on_frame(double seconds) {
    constexpr double interval = 0.3;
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
    if (is_done_) {
        return;
    }
    wait_ -= seconds;
    if (survey_ && wait_ > 0.0) {
        survey_->work(seconds);
    } else if (survey_) {
        copy_results();
        wait_ = std::max(interval, 8.0 * seconds);
    } else if (wait_ <= 0.0) {
        start();
        wait_ = interval;
    }
}

}  // namespace strafelab
