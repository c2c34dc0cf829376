#include "lab/route_commands.hpp"

#include "files/saving.hpp"
#include "lab/lab.hpp"
#include "lab/viewpoint.hpp"

namespace strafelab {

void do_route(Lab& lab, const Words& words) {
    const Level& level = lab.map().level();
    const Settings& settings = lab.tuner().playing().settings;
    if (words.size() > 3) {
        throw Error("expected 'route [GOAL [SKILL]]', with no spaces in X,Y,Z");
    }
    const std::optional<glm::vec3> aimed =
        words.size() == 1 ? aimed_standing_place(lab) : std::nullopt;
    if (words.size() == 1 && !aimed) {
        throw Error("aim at a floor to find a route there");
    }
    const RouteGoal goal = aimed ? goal_at(*aimed) : parse_route_goal(words[1], level);
    const bool is_course = goal.is_finish && level.race.start != Race::Start::on_first_move;
    const Skill skill =
        words.size() > 2 ? skill_named(words[2]) : (is_course ? Skill::rocket : lab.skill());

    Playthrough game = lab.game();
    game.carry_to(lab.map().shared_level(), settings);
    if (goal.is_finish) {
        game.perform(Action::restart, settings);
    }
    Snapshot from = game.snapshot();
    if (from.game.noclip) {
        from.game.noclip = false;
        from.game.player = player_at(from.game.player.origin, settings, game.scene(settings.model));
    }
    lab.stop_racing();
    lab.route_finder().send(lab.map(), from, lab.tuner().playing(), goal, skill,
                            lab.host().threads);
}

void do_race_route(Lab& lab, const Words& /*words*/) {
    const Run& route = lab.route_finder().route();
    if (lab.route_finder().request()->goal.is_finish) {
        lab.perform(Action::restart);
    } else {
        lab.go_to_start_of(Replay{route, lab.map()});
    }
    lab.race(route);
}

void do_watch_route(Lab& lab, const Words& /*words*/) {
    lab.start_replay(lab.route_finder().route(), lab.map());
    lab.clock().set_paused(false);
}

void do_save_route(Lab& lab, const Words& words) {
    const Run& route = lab.route_finder().route();
    const std::filesystem::path file =
        words.size() > 1 ? std::filesystem::path{joined(words, 1)} : lab.profile().new_recording();
    require_writable(file, ".csv");
    const auto kept =
        save_file(file, run_text(route, std::filesystem::absolute(file).parent_path()));
    lab.notices().tell("Saved the route to " + file.string() + kept_note(kept));
}

}  // namespace strafelab
