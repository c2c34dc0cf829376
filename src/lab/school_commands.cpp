#include "lab/school_commands.hpp"

#include "lab/lab.hpp"
#include "run/builder.hpp"
#include "tools/solve/proof.hpp"

#include <utility>

namespace strafelab {

void do_school(Lab& lab, const Words& words) {
    const bool is_inside = lesson_of(lab.game()).has_value();
    if (is_inside && words.size() == 1) {
        // Forgotten first, so that a map which no longer opens does not keep the player in.
        const School::WayOut way_out = std::exchange(lab.school().way_out, {});
        lab.open_map(way_out.map);
        if (way_out.spawn > 0) {
            lab.go_to_spawn(way_out.spawn);
        }
        return;
    }
    const std::size_t lesson =
        words.size() > 1 ? lesson_named(joined(words, 1)) : lab.school().first_not_passed();
    if (!is_inside) {
        lab.school().way_out = {lab.map().file(),
                                static_cast<std::size_t>(lab.game().state().spawn)};
        lab.open_map(school_name);
    }
    lab.go_to_spawn(lesson);
}

void do_demonstrate(Lab& lab, const Words& /*words*/) {
    if (!lesson_of(lab.game())) {
        throw Error("the school's lessons have demonstrations; 'school' opens it");
    }
    const Tuning& tuning = lab.tuner().playing();
    const LessonPlan& plan = lab.school().plan(lab.game(), tuning);
    if (plan.demonstration.empty()) {
        throw Error("no way to do this lesson was found in this tuning");
    }
    const Level& level = lab.map().level();
    Run run = played_run(RunBuilder{lab.map().file(), level, plan.start, tuning}.run(),
                         plan.demonstration, level);
    run.source = "the demonstration";
    lab.start_replay(std::move(run), lab.map());
    lab.clock().set_paused(false);
}

}  // namespace strafelab
