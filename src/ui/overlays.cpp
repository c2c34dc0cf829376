#include "ui/overlays.hpp"

#include "feel/predict.hpp"
#include "lab/viewpoint.hpp"
#include "movement/rules/steering.hpp"
#include "ui/shortcuts.hpp"
#include "ui/solver_view.hpp"

#include <fmt/core.h>

#include <algorithm>

namespace strafelab {
namespace {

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
        const glm::vec2 tip = middle + way * length;
        const glm::vec2 wing = glm::vec2{-way.y, way.x} * theme.px(4);
        canvas.list.AddLine(im(middle), im(tip), colour, theme.px(2));
        canvas.list.AddTriangleFilled(im(tip + way * theme.px(7)), im(tip + wing), im(tip - wing),
                                      colour);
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

/// What the last hops gained, each from its take-off to the next.
std::string hop_gains(std::span<const Sample> samples) {
    constexpr int most_shown = 4;
    std::string text;
    const Sample* later = nullptr;
    int shown = 0;
    for (auto sample = samples.rbegin();
         sample != samples.rend() && !sample->placed && shown < most_shown; ++sample) {
        if (sample->jumped && later != nullptr) {
            text.insert(0, fmt::format("   {:+.0f}", later->speed - sample->speed));
            ++shown;
        }
        later = sample->jumped ? &*sample : later;
    }
    return text.empty() ? "turn toward the green" : "hops" + text;
}

/// A strip of view angles, left to right as on screen, with the speed that each would gain.
void draw_strafe_guide(const Lab& lab, const Canvas& canvas) {
    constexpr int spread = 45;
    const Theme& theme = canvas.theme;
    const auto rect =
        canvas.layout.place(canvas.at({0.5F, 0.5F}, 0, 99), theme.px(380, 66), theme.px(180, 66));
    if (!rect) {
        return;
    }
    Command command = lab.game().last_input().command;
    command.yaw = viewpoint_of(lab).angles.y;
    const std::vector<StrafeGain> gains =
        strafe_gains(lab.game().player(), command, lab.tuning().settings,
                     lab.game().scene(lab.tuning().settings.model), spread);
    const StrafeGain& best = *std::max_element(
        gains.begin(), gains.end(), [](const auto& a, const auto& b) { return a.gain < b.gain; });
    const glm::vec2 middle = glm::round(rect->at({0.5F, 0.0F})) + theme.px(0, 30);
    const glm::vec2 reach{rect->size.x / 2.0F - theme.px(10), 0.0F};
    const float degree = reach.x / spread;
    canvas.card(*rect, 0.8F);
    for (const auto& [turn, gain] : gains) {
        const float height =
            gain > 0.0F ? 22.0F * gain / std::max(best.gain, 0.05F) : std::max(gain, -10.0F);
        const float x = middle.x - turn * degree;
        canvas.list.AddRectFilled(
            {x - degree / 4.0F, middle.y - std::max(height, 0.0F) * theme.scale},
            {x + degree / 4.0F, middle.y - std::min(height, 0.0F) * theme.scale},
            gain > 0.0F ? ink::good : faded(ink::bad, 0.7F));
    }
    canvas.list.AddLine(im(middle - reach), im(middle + reach), ink::dim, theme.px(1));
    canvas.list.AddLine(im(middle - theme.px(0, 26)), im(middle + theme.px(0, 12)), ink::text,
                        theme.px(2));
    const bool steering = command.forward != 0.0F || command.side != 0.0F;
    draw_text(canvas.list, theme.small, middle + theme.px(0, 24), {0.5F, 0.5F}, ink::text,
              steering ? hop_gains(lab.recent(6.0)) : "jump, and hold a strafe key");
}

}  // namespace

void draw_keys_held(HeldKeys held, const Bindings& bindings, const Canvas& canvas,
                    const WantedPlace& wish) {
    const auto rect = canvas.layout.place(wish, canvas.theme.px(164, 68));
    if (!rect) {
        return;
    }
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
    if (show.keys || (lab.replay() != nullptr && lab.scout().errand() != nullptr)) {
        draw_keys_held(keys_of(lab.game().last_input().command), lab.config().bindings, canvas,
                       canvas.at({0.5F, 1.0F}, 174, 0));
    }
    if (show.vectors) {
        draw_vectors(lab.game(), viewpoint_of(lab).angles.y, lab.tuning().settings, canvas);
    }
    if (show.strafe) {
        draw_strafe_guide(lab, canvas);
    }
}

}  // namespace strafelab
