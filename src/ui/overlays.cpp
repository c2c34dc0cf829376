#include "ui/overlays.hpp"

#include "lab/features/route_finder.hpp"
#include "lab/features/school.hpp"
#include "lab/session/camera.hpp"
#include "movement/rules/steering.hpp"
#include "ui/shortcuts.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace strafelab {
namespace {

void draw_arrow(const Canvas& canvas, glm::vec2 from, glm::vec2 way, float length, ImU32 colour) {
    const Theme& theme = canvas.theme;
    const glm::vec2 tip = from + way * length;
    const glm::vec2 wing = glm::vec2{-way.y, way.x} * theme.px(4);
    canvas.list.AddLine(im(from), im(tip), colour, theme.px(2));
    canvas.list.AddTriangleFilled(im(tip + way * theme.px(7)), im(tip + wing), im(tip - wing),
                                  colour);
}

/// From above, with the view pointing up.
void draw_vectors(const Playthrough& game, float yaw, const Settings& settings,
                  const Canvas& canvas) {
    const Theme& theme = canvas.theme;
    const Axes view = yaw_axes(yaw);
    const auto rect = canvas.layout.place(canvas.at({0.5F, 1.0F}, -146, 0), theme.px(108, 108));
    if (!rect) {
        return;
    }
    const glm::vec2 middle = rect->at({0.5F, 0.5F});
    const float radius = theme.px(44);
    canvas.list.AddCircleFilled(im(middle), rect->size.x / 2.0F, ink::card, 48);
    canvas.list.AddCircle(im(middle), radius * 0.6F, ink::faint, 32, theme.px(1));
    const auto arrow = [&](glm::vec3 world, float length, ImU32 colour) {
        const glm::vec2 way{glm::dot(unit(world), view.right),
                            -glm::dot(unit(world), view.forward)};
        draw_arrow(canvas, middle, way, length, colour);
    };
    const glm::vec3 velocity = horizontal(game.player().velocity);
    arrow(key_speeds(game.last_input().command, settings.keys).along(view), radius * 0.6F,
          ink::accent);
    arrow(velocity,
          radius *
              std::min(0.6F * glm::length(velocity) / std::max(settings.ground.max_speed, 1.0F),
                       1.0F),
          ink::cool);
    draw_text(canvas.list, theme.small, middle + theme.px(0, 24), {0.5F, 0.5F}, ink::accent,
              "wish");
    draw_text(canvas.list, theme.small, middle + theme.px(0, 37), {0.5F, 0.5F}, ink::cool,
              "velocity");
}

/// A mouse, with an arrow for how it moved on the last tick and its button lit for a shot.
void draw_mouse(const Session& session, const Canvas& canvas) {
    constexpr float longest_arrow = 200.0F;  // Degrees a second.
    const Playthrough& game = session.game();
    const Theme& theme = canvas.theme;
    const auto rect = canvas.layout.place(canvas.at({0.5F, 1.0F}, 318, 0), theme.px(108, 68));
    if (!rect) {
        return;
    }
    const glm::vec2 turn =
        (game.angles(1.0F) - game.angles(0.0F)) / static_cast<float>(session.tick_seconds());
    const glm::vec2 way =
        glm::clamp(glm::vec2{-turn.y, turn.x} / longest_arrow, -1.0F, 1.0F) * theme.px(40, 18);
    const glm::vec2 middle = rect->at({0.5F, 0.0F}) + theme.px(0, 27);
    const glm::vec2 half = theme.px(11, 16);
    canvas.card(*rect);
    canvas.list.AddRect(im(middle - half), im(middle + half), ink::dim, half.x, 0, theme.px(2));
    canvas.list.AddRectFilled(im(middle - theme.px(7, 12)), im(middle - theme.px(0, 3)),
                              game.last_input().fire ? ink::accent : ink::faint, theme.px(3));
    if (glm::length(way) > 1.0F) {
        draw_arrow(canvas, middle, glm::normalize(way), glm::length(way), ink::accent);
    }
    draw_text(canvas.list, theme.small, middle + theme.px(0, 30), {0.5F, 0.5F}, ink::dim,
              fmt::format("{:.0f}°/s", glm::length(turn)));
}

}  // namespace

void draw_keys_held(HeldKeys held, const Bindings& bindings, const Canvas& canvas,
                    const WantedPlace& wanted_place) {
    const auto rect = canvas.layout.place(wanted_place, canvas.theme.px(164, 68));
    if (!rect) {
        return;
    }
    canvas.card(*rect);
    const auto key = [&](glm::vec2 place, float width, std::string_view command, bool lit) {
        canvas.keycap(
            {rect->corner + canvas.theme.px(place.x, place.y), canvas.theme.px(width, 32)},
            key_for(bindings, command), lit);
    };
    key({36, 0}, 32, "+forward", held.forward > 0);
    key({0, 36}, 32, "+moveleft", held.side < 0);
    key({36, 36}, 32, "+back", held.forward < 0);
    key({72, 36}, 32, "+moveright", held.side > 0);
    key({112, 0}, 52, "+jump", held.jump);
    key({112, 36}, 52, "+crouch", held.crouch);
}

void draw_overlays(const Lab& lab, const Canvas& canvas) {
    const Preferences::Overlays& show = lab.config().preferences.show;
    draw_solver_cards(lab, canvas);
    const bool is_watching = !lab.session.is_live();
    if (show.keys || (is_watching && (lab.feature<RouteFinder>().request() != nullptr ||
                                      lesson_of(lab.session.game())))) {
        draw_keys_held(keys_of(lab.session.game().last_input().command), lab.config().bindings,
                       canvas, canvas.at({0.5F, 1.0F}, 174, 0));
        if (is_watching) {
            draw_mouse(lab.session, canvas);
        }
    }
    if (show.vectors) {
        draw_vectors(lab.session.game(), viewpoint_of(lab.session).angles.y,
                     lab.session.tuning().settings, canvas);
    }
    draw_coaching(lab, canvas);
}

}  // namespace strafelab
