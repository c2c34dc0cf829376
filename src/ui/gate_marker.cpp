#include "ui/gate_marker.hpp"

#include "movement/rules/stance.hpp"
#include "render/props.hpp"
#include "ui/projector.hpp"

#include <utility>

namespace strafelab {
namespace {

using GateRole = CourseMark::Role;

bool is_numbered(const CourseMark& mark) {
    return mark.role == GateRole::checkpoint || mark.role == GateRole::stage;
}

bool is_passed(const CourseMark& mark, const Course& course) {
    return is_numbered(mark) && mark.track == course.track &&
           mark.order <= (mark.role == GateRole::stage ? course.stage : course.checkpoint);
}

/// The lowest checkpoint or stage that is still to come, or else the finish. Null if there is none.
const CourseMark* next_gate(const Race& race, const Course& course) {
    const auto rank = [](const CourseMark& mark) {
        return std::pair{!is_numbered(mark), mark.order};
    };
    const CourseMark* next = nullptr;
    for (const CourseMark& mark : race.marks) {
        const bool is_end = mark.role == GateRole::finish || mark.role == GateRole::exit;
        if (mark.track == course.track && (is_end || is_numbered(mark)) &&
            !is_passed(mark, course) && (next == nullptr || rank(mark) < rank(*next))) {
            next = &mark;
        }
    }
    return next;
}

}  // namespace

void GateMarker::draw(const Lab& lab, const Canvas& canvas) {
    const Playthrough& game = lab.session.game();
    const Level& level = game.level();
    const Course& course = game.state().course;
    // On a level with only an exit, finding that is the game.
    const bool is_racing =
        (course.phase == Course::Phase::ready || course.phase == Course::Phase::running) &&
        level.race.start_of(course.track) != Race::Start::on_first_move;
    const CourseMark* const gate = is_racing ? next_gate(level.race, course) : nullptr;
    if (gate == nullptr || !lab.config().preferences.show.gate) {
        return;
    }
    const auto analyse = [&level] { return std::make_shared<const MapLogic>(level); };
    const std::optional<glm::vec3> point =
        gate->resume ? std::optional{gate->resume->origin + 96.0F * upward}
                     : logic_.of(game.shared_level(), analyse)->trigger_point(gate->entity);
    if (!point) {
        return;
    }
    const Theme& theme = canvas.theme;
    const ImU32 colour =
        is_numbered(*gate) ? IM_COL32(246, 203, 76, 255) : IM_COL32(255, 120, 225, 255);
    const Projector projector{lab};
    const std::optional<glm::vec2> seen = projector.place_of(*point);
    const glm::vec2 way = projector.way_to(*point);
    const glm::vec2 place = seen.value_or((0.5F + 0.36F * way) * vec(ImGui::GetIO().DisplaySize));
    const float radius = theme.px(13);
    if (!seen) {
        const glm::vec2 across = 0.7F * radius * glm::vec2{way.y, -way.x};
        const glm::vec2 base = place + 1.1F * radius * way;
        canvas.list.AddTriangleFilled(im(base + across), im(base + radius * way), im(base - across),
                                      colour);
    }
    canvas.list.AddCircleFilled(im(place), radius, ink::card, 24);
    canvas.list.AddCircle(im(place), radius, colour, 24, theme.px(2));
    draw_text(canvas.list, is_numbered(*gate) ? theme.bold : theme.small, place, {0.5F, 0.5F},
              colour, is_numbered(*gate) ? std::to_string(gate->order) : "end");
}

void mark_passed_gates(RenderFrame& frame, const Course& course) {
    const Colour green = rgb(0x3DD68C);
    for (const CourseMark& mark : frame.level->race.marks) {
        if (!is_passed(mark, course) || !mark.resume) {
            continue;
        }
        const BodyId zone = frame.level->entities[mark.entity].zone;
        if (zone != 0 && !frame.show_hidden) {
            frame.poses.resize(std::max(frame.poses.size(), std::size_t{zone} + 1));
            frame.poses[zone].present = false;
        }
        add_ring(frame.props, mark.resume->origin - (origin_height - 1.0F) * upward, 48.0F, green);
        add_gem(frame.props, mark.resume->origin + 128.0F * upward, green);
    }
}

}  // namespace strafelab
