// The clock of a race.

#include "game/steps.hpp"

namespace strafelab {
namespace {

bool is_a_move(const Input& input) {
    return input.command.forward != 0.0F || input.command.side != 0.0F || input.command.jump ||
           input.fire;
}

bool waits_for(const TickContext& context, Race::Start start) {
    return context.state.course.phase == Course::Phase::ready && context.level.race.start == start;
}

}  // namespace

void start_clock(TickContext& context) {
    context.state.course = {Course::Phase::running};
    context.events.course_began = true;
}

void run_clock(TickContext& context, const Input& input) {
    Course& course = context.state.course;
    if (course.phase == Course::Phase::running) {
        course.time += double{context.dt};
    } else if (waits_for(context, Race::Start::on_first_move) && is_a_move(input)) {
        start_clock(context);
    }
}

void start_clock_on_leaving(TickContext& context) {
    if (waits_for(context, Race::Start::on_leaving_zone) && !context.at_start) {
        start_clock(context);
    }
}

}  // namespace strafelab
