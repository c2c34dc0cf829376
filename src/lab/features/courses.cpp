#include "lab/features/courses.hpp"

#include "config/tuning.hpp"
#include "files/saving.hpp"
#include "lab/console/commands.hpp"
#include "lab/features/best_times.hpp"

namespace strafelab {

Courses::Courses(Lab& its_lab) : Feature(its_lab) {
    identify_map();
}

void Courses::identify_map() {
    current_ = course_of(lab.session.map().level());
    own_tuning_ = current_ != nullptr ? opening_tuning(best_lap_of(*current_)) : Tuning{};
}

std::vector<ConsoleCommand> Courses::commands() {
    return {{"course", "NAME", "Play a built-in course.", [](Lab& lab, const Words& words) {
                 lab.feature<Courses>().open(course_named(argument_of(lab, words)));
             }}};
}

const BuiltInCourse* Courses::next() const {
    return current_ != nullptr && current_ != &built_in_courses().back() ? current_ + 1 : nullptr;
}

void Courses::open(const BuiltInCourse& course) {
    lab.open_map(built_in_name(course.name));
    enter_new_map();
}

std::optional<double> Courses::best_time(const BuiltInCourse& course) const {
    const Run& ghost = best_lap_of(course);
    std::optional<double> best;
    for (const bool used_launcher : {false, true}) {
        const std::filesystem::path file = lab.profile.best_run(
            ghost.map_hash, opening_tuning(ghost), {.used_launcher = used_launcher});
        if ((used_launcher && course.skill != Skill::rocket) || !is_there(file)) {
            continue;
        }
        try {
            const double seconds = read_lap(file).lap_time.value_or(0.0);
            best = std::min(seconds, best.value_or(seconds));
        } catch (const Error&) {
            continue;  // `Records` reports it when the course is played.
        }
    }
    return best;
}

void Courses::on_reset(const Reset& reset) {
    if (reset.changes_map()) {
        identify_map();
    }
    if (reset.cause == Reset::Cause::map_opened) {
        is_new_map_ = true;
    }
}

void Courses::on_frame(double /*seconds*/) {
    if (is_new_map_) {
        enter_new_map();
    }
}

void Courses::enter_new_map() {
    is_new_map_ = false;
    if (current_ == nullptr || !lab.session.is_live()) {
        return;
    }
    if (!has_own_tuning()) {
        lab.tuner.borrow_for_map(own_tuning_);
    }
    lab.session.perform(Action::restart);
}

bool Courses::go_to_next() {
    if (const BuiltInCourse* const course = next()) {
        open(*course);
    } else if (current_ != nullptr) {
        execute(lab, "menu");
    }
    return current_ != nullptr;
}

}  // namespace strafelab
