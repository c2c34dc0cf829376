// The clock of a race.

#include "game/steps.hpp"

namespace strafelab {
namespace {

bool is_a_move(const Input& input) {
    return input.command.forward != 0.0F || input.command.side != 0.0F || input.command.jump ||
           input.fire;
}

void start_clock(Course& course, GameEvents& events) {
    course = {.phase = Course::Phase::running, .track = course.track};
    events.course_began = true;
}

}  // namespace

void start_clock(TickContext& context) {
    start_clock(context.actor.course, context.events);
}

void run_clock(Course& course, const Race& race, const Input& input, float dt, GameEvents& events) {
    if (course.phase == Course::Phase::running) {
        course.time += double{dt};
    } else if (course.phase == Course::Phase::ready &&
               race.start_of(course.track) == Race::Start::on_first_move && is_a_move(input)) {
        start_clock(course, events);
    }
}

void start_clock_on_leaving(TickContext& context) {
    const Course& course = context.actor.course;
    if (course.phase == Course::Phase::ready &&
        context.level.race.start_of(course.track) == Race::Start::on_leaving_zone &&
        !context.at_start) {
        start_clock(context);
    }
}

}  // namespace strafelab
