#include "game/course.hpp"

#include "game/behaviours.hpp"

namespace strafelab {
namespace {

bool is_a_move(const Input& input) {
    return input.command.forward != 0.0F || input.command.side != 0.0F || input.command.jump ||
           input.fire;
}

bool waits_for(const Works& works, Race::Start start) {
    return works.state.course.phase == Course::Phase::ready && works.level.race.start == start;
}

void start_clock(Works& works) {
    works.state.course = {Course::Phase::running};
    works.happenings.course_began = true;
}

}  // namespace

void run_clock(Works& works, const Input& input) {
    Course& course = works.state.course;
    if (course.phase == Course::Phase::running) {
        course.time += double{works.dt};
    } else if (waits_for(works, Race::Start::on_first_move) && is_a_move(input)) {
        start_clock(works);
    }
}

void start_clock_on_leaving(Works& works) {
    if (waits_for(works, Race::Start::on_leaving_zone) && !works.at_start) {
        start_clock(works);
    }
}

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
        start_clock(part.works);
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
