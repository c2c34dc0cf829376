#include "game/course.hpp"

#include "game/behaviours.hpp"

namespace strafelab {
namespace {

bool is_a_move(const Input& input) {
    return input.command.forward != 0.0F || input.command.side != 0.0F || input.command.jump ||
           input.fire;
}

bool waits_for(const TickContext& context, Race::Start start) {
    return context.state.course.phase == Course::Phase::ready && context.level.race.start == start;
}

void start_clock(TickContext& context) {
    context.state.course = {Course::Phase::running};
    context.events.course_began = true;
}

}  // namespace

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

void affect(const EntityRef& self, const CourseMark& mark) {
    using Role = CourseMark::Role;
    Course& course = self.context.state.course;
    GameEvents& events = self.context.events;
    const bool racing = course.phase == Course::Phase::running;
    const bool may_finish = racing && course.checkpoint == self.context.level.race.checkpoints;
    switch (mark.role) {
    case Role::start:
        course = {Course::Phase::ready};
        self.context.at_start = true;
        break;
    case Role::starting_gun:
        start_clock(self.context);
        break;
    case Role::checkpoint:
        if (racing && mark.order == course.checkpoint + 1) {
            ++course.checkpoint;
            events.passed_checkpoint = true;
        }
        break;
    case Role::split:
        if (racing &&
            std::exchange(self.state.touched, self.now()) < self.now() - course.time + on_time) {
            ++course.splits;
            events.passed_checkpoint = true;
        }
        break;
    case Role::exit:
        if (std::exchange(self.state.count, 1U) == 0) {
            self.tell(Message::Kind::exit);
            self.fire();
        }
        [[fallthrough]];
    case Role::finish:
        if (may_finish) {
            course.phase = Course::Phase::finished;
            events.course_finished = true;
        } else if (racing) {
            self.tell(Message::Kind::missed_checkpoint,
                      static_cast<std::uint32_t>(course.checkpoint + 1));
        }
        break;
    }
}

}  // namespace strafelab
