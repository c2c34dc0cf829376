#include "lab/features/route_finder.hpp"

#include "files/saving.hpp"
#include "lab/console/commands.hpp"
#include "lab/features/racing.hpp"
#include "run/builder.hpp"
#include "run/playback.hpp"
#include "tools/solve/problem.hpp"

#include <fmt/format.h>

#include <utility>

namespace strafelab {
namespace {

void do_route(Lab& lab, const Words& words) {
    const Level& level = lab.session.map().level();
    const Settings& settings = lab.tuner.playing().settings;
    if (words.size() > 3) {
        throw Error("expected 'route [GOAL [SKILL]]', with no spaces in X,Y,Z");
    }
    const std::optional<glm::vec3> aimed =
        words.size() == 1 ? aimed_standing_place(lab.session) : std::nullopt;
    if (words.size() == 1 && !aimed) {
        throw Error("aim at a floor to find a route there");
    }
    RouteGoal goal = aimed ? goal_at(*aimed) : parse_route_goal(words[1], level);
    goal.track = lab.session.game().state().course.track;
    const bool is_course = goal.is_finish && level.race.start != Race::Start::on_first_move;
    const Skill skill =
        words.size() > 2 ? skill_named(words[2])
                         : (is_course ? Skill::rocket : lab.config().preferences.highest_skill());

    Playthrough game = lab.session.game();
    if (goal.is_finish) {
        game.perform(Action::restart, settings);
    }
    Snapshot from = game.snapshot();
    if (from.game.noclip) {
        from.game.noclip = false;
        from.game.player = player_at(from.game.player.origin, settings, game.scene(settings.model));
    }
    lab.feature<Racing>().stop_racing();
    lab.feature<RouteFinder>().start(from, goal, skill);
}

void do_race_route(Lab& lab, const Words& /*words*/) {
    Timeline route{lab.feature<RouteFinder>().route(), lab.session.map().shared_level()};
    if (lab.feature<RouteFinder>().request()->goal.is_finish) {
        lab.session.perform(Action::restart);
    } else {
        lab.session.go_to_start_of(route);
    }
    lab.feature<Racing>().race(std::move(route));
}

void do_watch_route(Lab& lab, const Words& /*words*/) {
    lab.watch(lab.feature<RouteFinder>().route(), lab.session.map());
}

void do_save_route(Lab& lab, const Words& words) {
    const Run& route = lab.feature<RouteFinder>().route();
    const std::filesystem::path file = run_file_named(lab, words);
    require_writable(file, ".csv");
    const auto kept =
        save_file(file, run_text(route, std::filesystem::absolute(file).parent_path()));
    lab.notices.tell("Saved the route to " + file.string() + kept_note(kept));
}

}  // namespace

std::vector<ConsoleCommand> RouteFinder::commands() {
    return {
        {"route", "[GOAL [SKILL]]", "Send a ghost to the spot that you aim at, or to a goal.",
         do_route},
        {"raceroute", "", "Race that ghost from its start.", do_race_route},
        {"watchroute", "", "Watch its run.", do_watch_route},
        {"saveroute", "[FILE]", "Save its run.", do_save_route},
    };
}

void RouteFinder::start(const Snapshot& from, RouteGoal goal, Skill skill) {
    const OpenMap& map = lab.session.map();
    const Tuning& tuning = lab.tuner.playing();
    level_ = map.shared_level();
    time_left_ = goal.is_finish ? 180.0 : 30.0;
    is_outdated_ = false;
    request_ = {from, tuning, skill, std::move(goal),
                RunBuilder{map.file(), *level_, from, tuning}.run()};
    request_->run.source = "the solver's route";
    const Problem problem{level_, tuning, Playback{request_->run, *level_}.state(), skill};
    search_ =
        std::make_unique<SlicedSearch<RouteSearch>>(problem, request_->goal, lab.host.threads);
}

void RouteFinder::cancel() {
    search_.reset();
    request_.reset();
    is_outdated_ = false;
}

void RouteFinder::follow_tuning(double seconds) {
    constexpr double pause = 0.3;
    if (!request_ || !lab.session.is_live()) {
        return;
    }
    if (const Tuning& tuning = lab.tuner.playing(); tuning != request_->tuning) {
        const Tuning before = std::exchange(request_->tuning, tuning);
        if (movement_hash(before) != movement_hash(tuning)) {
            lab.feature<Racing>().stop_racing();
            search_.reset();
            request_->seconds.reset();
            is_outdated_ = true;
            time_left_ = pause;
        }
    } else if (is_outdated_ && (time_left_ -= seconds) <= 0.0) {
        const Request old = *request_;
        start(old.from, old.goal, old.skill);
    }
}

void RouteFinder::on_reset(const Reset& reset) {
    if (reset.changes_map() && request_) {
        lab.feature<Racing>().stop_racing();
        cancel();
    }
}

void RouteFinder::on_frame(double seconds) {
    follow_tuning(seconds);
    if (!search_ || !request_) {
        return;
    }
    search_->work(seconds);
    time_left_ -= seconds;
    if (const std::optional<float> found = search_->search().seconds()) {
        // A first route is far from the best, and a long one takes longer to improve.
        time_left_ = request_->seconds ? time_left_ : std::min(1.0 + 0.25 * double{*found}, 20.0);
        request_->seconds = search_->search().lap_time().value_or(*found);
    }
    if (time_left_ > 0.0) {
        return;
    }
    if (!request_->seconds) {
        lab.notices.tell(fmt::format("No route was found at '{}': {}. A route may still exist",
                                     name_of(request_->skill), search_->search().why_no_route()));
        cancel();
        return;
    }
    lab.feature<Racing>().race({route(), level_});
}

const Run& RouteFinder::route() {
    if (!request_ || !request_->seconds) {
        throw Error(request_ ? "no route has been found yet"
                             : "there is no route; aim at a spot and use 'route'");
    }
    if (const auto ended = std::move(search_)) {
        request_->run = played_run(request_->run, ended->search().inputs(), *level_);
    }
    return request_->run;
}

}  // namespace strafelab
