#include "ui/measuring_view.hpp"

#include "base/maths.hpp"
#include "lab/features/landing.hpp"
#include "lab/features/racing.hpp"
#include "lab/features/ruler.hpp"
#include "lab/session/camera.hpp"
#include "render/frame.hpp"
#include "ui/shortcuts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace strafelab {
namespace {

constexpr std::array<std::pair<std::uint32_t, std::string_view>, 3> line_kinds{
    {{0xFFF04D, "line: fires"}, {0xFF4D4D, "line: removes"}, {0xC08CFF, "line: teleports to"}}};

ImU32 ink_of(Colour colour) {
    return IM_COL32(colour.r, colour.g, colour.b, 255);
}

/// From the world to the window.
class Projector {
public:
    explicit Projector(const Lab& lab)
        : camera_(viewpoint_of(lab.session).camera),
          window_(glm::max(vec(ImGui::GetIO().DisplaySize), 1.0F)),
          lens_(
              projection_for(lab.config().preferences.display.fov, glm::ivec2{window_}, 4096.0F)) {}

    [[nodiscard]] float distance_to(glm::vec3 point) const {
        return glm::distance(point, camera_.eye);
    }

    /// None if it is out of view.
    [[nodiscard]] std::optional<glm::vec2> place_of(glm::vec3 point) const {
        const glm::vec3 seen = in_view(point);
        return seen.z > std::max({std::abs(seen.x), std::abs(seen.y), 1.0F})
                   ? std::optional{on_window(seen)}
                   : std::nullopt;
    }

    /// The part of it that is in view, with a dot at its end.
    void draw_line(glm::vec3 from, glm::vec3 to, ImU32 colour, const Canvas& canvas) const {
        glm::vec3 a = in_view(from);
        glm::vec3 b = in_view(to);
        for (const glm::vec3 side :
             {glm::vec3{1, 0, 1}, glm::vec3{-1, 0, 1}, glm::vec3{0, 1, 1}, glm::vec3{0, -1, 1}}) {
            const float in_a = glm::dot(a, side) - 0.1F;
            const float in_b = glm::dot(b, side) - 0.1F;
            if (in_a < 0.0F && in_b < 0.0F) {
                return;
            }
            if (in_a < 0.0F || in_b < 0.0F) {
                (in_a < 0.0F ? a : b) = glm::mix(a, b, in_a / (in_a - in_b));
            }
        }
        const ImU32 shade = (colour & IM_COL32_A_MASK) | (ink::card & ~IM_COL32_A_MASK);
        canvas.list.AddLine(im(on_window(a)), im(on_window(b)), shade, 4.0F * canvas.theme.scale);
        canvas.list.AddLine(im(on_window(a)), im(on_window(b)), colour, 2.0F * canvas.theme.scale);
        draw_dot(to, colour, canvas);
    }

    void draw_dot(glm::vec3 point, ImU32 colour, const Canvas& canvas) const {
        if (const std::optional<glm::vec2> place = place_of(point)) {
            canvas.list.AddCircleFilled(im(*place), canvas.theme.px(5), colour, 12);
        }
    }

private:
    /// Right, down and ahead, scaled so that the window's edges are at 45 degrees.
    [[nodiscard]] glm::vec3 in_view(glm::vec3 point) const {
        const glm::vec3 way = point - camera_.eye;
        const glm::vec3 right = unit(glm::cross(camera_.forward, camera_.up));
        return {glm::dot(way, right) * lens_[0][0],
                glm::dot(way, glm::cross(camera_.forward, right)) * lens_[1][1],
                glm::dot(way, camera_.forward)};
    }

    [[nodiscard]] glm::vec2 on_window(glm::vec3 seen) const {
        return (glm::vec2{seen} / seen.z + 1.0F) * window_ / 2.0F;
    }

    Camera camera_;
    glm::vec2 window_;
    glm::mat4 lens_;
};

/// Until the second point is set, it follows the crosshair.
std::optional<glm::vec3> ruler_end(const Lab& lab) {
    if (lab.feature<Ruler>().to()) {
        return lab.feature<Ruler>().to();
    }
    const std::optional<Hit> aimed = aimed_surface(lab.session);
    return aimed ? aimed->end : lab.feature<Ruler>().from();
}

void draw_ruler_card(const Lab& lab, glm::vec3 from, const Canvas& canvas) {
    const glm::vec3 way = ruler_end(lab).value_or(from) - from;
    const std::optional<RulerReading>& reading = lab.feature<Ruler>().reading();
    const std::string key = key_for(lab.config().bindings, "ruler");
    const std::string verdict =
        reading ? reading_text(*reading)
                : (lab.feature<Ruler>().to() ? "..." : key + " sets the other end");
    const bool is_too_far = reading && reading->takes == RulerReading::Takes::more;
    canvas.tag(canvas.at({1.0F, 0.5F}),
               fmt::format("{}  ({:.2f} m)\n{}{}", span_text(way),
                           horizontal_length(way) * lab.config().preferences.metres_per_unit,
                           verdict,
                           lab.feature<Ruler>().to() ? "\n" + key + " puts the ruler away" : ""),
               is_too_far ? ink::bad : (reading ? ink::good : ink::text));
}

void draw_landing_card(const Lab& lab, const Canvas& canvas) {
    const Landing landing = landing_of(lab.session.game(), viewpoint_of(lab.session).angles.y,
                                       lab.session.tuning().settings);
    const std::optional<glm::vec2> place = Projector{lab}.place_of(landing.path.back());
    canvas.tag(place ? WantedPlace{*place + canvas.theme.px(44, 0), {0.0F, 0.5F}}
                     : canvas.at({0.5F, 1.0F}, 0, -74),
               landing_text(landing), landing.short_by || !landing.lands ? ink::bad : ink::text);
}

void draw_lead_card(float lead, const Canvas& canvas) {
    canvas.tag(canvas.at({0.5F, 1.0F}, 0, -74),
               std::abs(lead) < 0.05F
                   ? "The ghost stopped level with you"
                   : fmt::format("The ghost stopped {:.1f} units {}", std::abs(lead),
                                 lead > 0.0F ? "ahead" : "behind"),
               ink::text);
}

void draw_colour_legend(std::span<const LegendRow> rows, const Canvas& canvas) {
    const Theme& theme = canvas.theme;
    const float pitch = theme.px(18);
    const auto rect = canvas.layout.place(
        canvas.at({1, 0}), {theme.px(170), theme.px(14) + pitch * static_cast<float>(rows.size())});
    if (!rect) {
        return;
    }
    canvas.card(*rect);
    glm::vec2 place = rect->corner + theme.px(12, 16);
    for (const LegendRow& row : rows) {
        canvas.list.AddRectFilled(im(place - theme.px(0, 5)), im(place + theme.px(12, 5)),
                                  ink_of(row.colour), theme.px(2));
        draw_text(canvas.list, theme.small, place + theme.px(20, 0), {0, 0.5F}, ink::text,
                  row.meaning);
        place.y += pitch;
    }
}

}  // namespace

const MeasuringView::ClipOverlay& MeasuringView::clip_overlay(const Lab& lab) {
    const bool is_textured =
        lab.config().preferences.display.textures && lab.session.map().material_set();
    return clip_overlay_.of({lab.session.game().shared_level(), is_textured}, [&] {
        ClipOverlay overlay{target_lines(lab.session.game().level()),
                            legend_of(lab.session.game().level(), is_textured)};
        for (std::size_t kind = 0; kind < line_kinds.size(); ++kind) {
            if (std::ranges::count(overlay.lines, static_cast<TargetLine::Kind>(kind),
                                   &TargetLine::kind) > 0) {
                overlay.legend.push_back({rgb(line_kinds[kind].first), line_kinds[kind].second});
            }
        }
        return overlay;
    });
}

void MeasuringView::draw_lines(const Lab& lab, const Canvas& canvas) {
    constexpr float farthest = 1536.0F;
    constexpr int most_drawn = 500;
    const Projector projector{lab};
    if (lab.config().preferences.show.clip) {
        int drawn = 0;
        for (const auto& [kind, from, to] : clip_overlay(lab).lines) {
            const float nearness =
                1.0F - std::min(projector.distance_to(from), projector.distance_to(to)) / farthest;
            if (nearness > 0.0F && drawn++ < most_drawn) {
                const ImU32 colour = ink_of(rgb(line_kinds[static_cast<std::size_t>(kind)].first));
                projector.draw_line(from, to, faded(colour, std::min(2.0F * nearness, 1.0F)),
                                    canvas);
            }
        }
    } else {
        clip_overlay_.forget();
    }
    if (const std::optional<glm::vec3>& from = lab.feature<Ruler>().from()) {
        projector.draw_line(*from, ruler_end(lab).value_or(*from), ink::text, canvas);
        projector.draw_dot(*from, ink::accent, canvas);
    }
}

void MeasuringView::draw_cards(const Lab& lab, const Canvas& canvas) {
    const Preferences::Overlays& show = lab.config().preferences.show;
    if (const std::optional<glm::vec3>& from = lab.feature<Ruler>().from()) {
        draw_ruler_card(lab, *from, canvas);
    }
    if (show.arc && !lab.session.game().state().noclip) {
        draw_landing_card(lab, canvas);
    }
    if (const std::optional<float> lead = lab.feature<Racing>().twin_lead()) {
        draw_lead_card(*lead, canvas);
    }
    if (show.clip) {
        draw_colour_legend(clip_overlay(lab).legend, canvas);
    }
}

}  // namespace strafelab
