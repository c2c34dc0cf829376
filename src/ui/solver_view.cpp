#include "lab/features/racing.hpp"
#include "lab/features/reach_survey.hpp"
#include "lab/features/route_finder.hpp"
#include "movement/rules/stance.hpp"
#include "render/props.hpp"
#include "tools/solve/report.hpp"
#include "ui/overlays.hpp"
#include "ui/shortcuts.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace strafelab {
namespace {

void add_floor_tile(RenderFrame& frame, const FloorPatch& floor, float half_width) {
    constexpr float farthest = 2400.0F;
    constexpr float half_tile = 13.0F;
    const glm::vec3 way = floor.origin - frame.camera.eye;
    const float nearness = 1.0F - glm::length(way) / farthest;
    if (nearness <= 0.0F || glm::dot(way, frame.camera.forward) < -64.0F ||
        glm::dot(way, floor.normal) > origin_height) {
        return;
    }
    // On a slope, the box stands on a corner.
    const glm::vec2 slope = -glm::vec2{floor.normal} / floor.normal.z;
    const float height = floor.origin.z - origin_height + 1.0F -
                         half_width * (std::abs(slope.x) + std::abs(slope.y));
    const glm::vec2 middle{(glm::floor(floor.origin / place_size) + 0.5F) * place_size};
    const Colour colour =
        rgb(floor.is_trap ? trap_colour : skill_colours[static_cast<std::size_t>(floor.skill)],
            std::min(0.6F, 2.0F * nearness));
    const auto corner = [&](float x, float y) {
        const glm::vec2 point = middle + half_tile * glm::vec2{x, y};
        return Vertex{{point, height + glm::dot(slope, point - glm::vec2{floor.origin})},
                      floor.normal,
                      {1.0F, 0.0F},
                      colour};
    };
    add_quad(frame.props, corner(-1, -1), corner(1, -1), corner(1, 1), corner(-1, 1));
}

void add_pin(RenderFrame& frame, glm::vec3 origin, Colour colour) {
    const glm::vec3 foot = origin - (origin_height - 1.0F) * upward;
    add_ring(frame.props, foot, 20.0F, colour);
    add_stroke(frame.props, foot, foot + 80.0F * upward, frame.camera.eye, colour);
}

void draw_survey_legend(const Lab& lab, const Canvas& canvas) {
    const Theme& theme = canvas.theme;
    const std::vector<SurveyTarget>& targets = lab.feature<ReachSurvey>().targets();
    const auto skills = static_cast<std::size_t>(lab.config().preferences.highest_skill()) + 1;
    const auto rect = canvas.layout.place(
        canvas.at({1, 0}), theme.px(190, 56.0F + 20.0F * static_cast<float>(skills + 1)));
    if (!rect) {
        return;
    }
    canvas.card(*rect);
    glm::vec2 place = rect->corner + theme.px(12, 18);
    const auto row = [&](std::uint32_t hex, std::string_view text) {
        const Colour colour = rgb(hex);
        place.y += theme.px(20);
        canvas.list.AddRectFilled(im(place - theme.px(0, 6)), im(place + theme.px(12, 6)),
                                  IM_COL32(colour.r, colour.g, colour.b, 255), theme.px(2));
        draw_text(canvas.list, theme.body, place + theme.px(20, 0), {0, 0.5F}, ink::text, text);
    };
    draw_text(canvas.list, theme.body, place, {0, 0.5F}, ink::dim,
              lab.feature<ReachSurvey>().is_done() ? "Reached by" : "Reached so far by");
    for (std::size_t skill = 0; skill < skills; ++skill) {
        row(skill_colours[skill], skill_names[skill]);
    }
    row(trap_colour, "a player can get stuck");
    const auto missed =
        std::ranges::count_if(targets, [](const SurveyTarget& target) { return !target.skill; });
    draw_text(
        canvas.list, theme.small, place + theme.px(0, 22), {0, 0.5F}, ink::dim,
        missed == 0 ? "" : fmt::format("{} of {} not reached: white pins", missed, targets.size()));
    using Finding = ReachSurvey::Finding;
    const std::vector<Finding>& findings = lab.feature<ReachSurvey>().findings();
    if (!findings.empty()) {
        const auto count = [&findings](Finding::Kind kind, std::string_view noun) {
            const auto found = std::ranges::count(findings, kind, &Finding::kind);
            return fmt::format("{} {}{}", found, noun, found == 1 ? "" : "s");
        };
        canvas.tag({rect->at({1, 1}), {1, 0}},
                   fmt::format(
                       "{}, {}, {}\nTo watch them, press {} and open Measure",
                       count(Finding::Kind::skip, "skip"), count(Finding::Kind::trap, "trap"),
                       count(Finding::Kind::leak, "leak"), key_for(lab.config().bindings, "panel")),
                   ink::accent);
    }
}

void draw_route_card(const Lab& lab, const RouteFinder::Request& request, const Canvas& canvas) {
    const Bindings& bindings = lab.config().bindings;
    const std::string found =
        request.seconds ? fmt::format("{:.2f} s at '{}'", *request.seconds, name_of(request.skill))
                        : "";
    if (lab.feature<RouteFinder>().is_searching()) {
        canvas.tag(canvas.at({1, 1}),
                   request.seconds
                       ? found + "; looking for a quicker way"
                       : fmt::format("Looking for a way at '{}'", name_of(request.skill)),
                   ink::cool);
    } else if (lab.session.is_live()) {
        canvas.tag(canvas.at({1, 1}),
                   fmt::format("The ghost takes {}\nPress {} to race it, or {} to watch it", found,
                               key_for(bindings, "raceroute"), key_for(bindings, "watchroute")),
                   ink::cool);
        for (const auto& [kind, sample] : lab.feature<Racing>().poses(0.0, false)) {
            if (kind == GhostPose::Kind::race) {
                draw_keys_held(sample.keys, bindings, canvas, canvas.at({1, 1}, 0, -62));
            }
        }
    }
}

}  // namespace

void add_solver_props(RenderFrame& frame, const Lab& lab) {
    for (const FloorPatch& floor : lab.feature<ReachSurvey>().floors()) {
        add_floor_tile(frame, floor, lab.session.tuning().settings.body.width / 2.0F);
    }
    for (const SurveyTarget& target : lab.feature<ReachSurvey>().targets()) {
        if (!target.skill) {
            add_pin(frame, aim_for(target.mark), rgb(0xFFFFFF));
        }
    }
    if (const RouteFinder::Request* request = lab.feature<RouteFinder>().request()) {
        for (const Landmark& mark : request->goal.marks) {
            add_pin(frame, aim_for(mark), rgb(0x2FA8FF));
        }
    }
}

void draw_solver_cards(const Lab& lab, const Canvas& canvas) {
    if (const RouteFinder::Request* request = lab.feature<RouteFinder>().request()) {
        draw_route_card(lab, *request, canvas);
    }
    if (lab.config().preferences.show.reach) {
        draw_survey_legend(lab, canvas);
    }
}

}  // namespace strafelab
