// Starting and stopping the clock.

#include "game/behaviours.hpp"

namespace strafelab {

void affect(const Part& part, const CourseMark& mark) {
    using Role = CourseMark::Role;
    Course& course = part.works.state.course;
    Happenings& happenings = part.works.happenings;
    const bool racing = course.phase == Course::Phase::running;
    const bool may_finish = racing && course.checkpoint == part.works.level.race.checkpoints;
    switch (mark.role) {
    case Role::start:
        course = {Course::Phase::ready};
        part.works.at_start = true;
        break;
    case Role::starting_gun:
        course = {Course::Phase::running};
        happenings.course_began = true;
        break;
    case Role::checkpoint:
        if (racing && mark.order == course.checkpoint + 1) {
            ++course.checkpoint;
            happenings.passed_checkpoint = true;
        }
        break;
    case Role::split:
        if (racing &&
            std::exchange(part.state.touched, part.now()) < part.now() - course.time + on_time) {
            ++course.splits;
            happenings.passed_checkpoint = true;
        }
        break;
    case Role::exit:
        if (std::exchange(part.state.count, 1U) == 0) {
            part.tell(Message::Kind::exit);
            part.fire();
        }
        [[fallthrough]];
    case Role::finish:
        if (may_finish) {
            course.phase = Course::Phase::finished;
            happenings.course_finished = true;
        } else if (racing) {
            part.tell(Message::Kind::missed_checkpoint,
                      static_cast<std::uint32_t>(course.checkpoint + 1));
        }
        break;
    }
}

}  // namespace strafelab
