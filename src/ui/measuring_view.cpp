#include "ui/measuring_view.hpp"

#include "base/maths.hpp"
#include "lab/features/landing.hpp"
#include "lab/features/racing.hpp"
#include "lab/features/ruler.hpp"
#include "lab/features/zone_editor.hpp"
#include "lab/session/camera.hpp"
#include "ui/projector.hpp"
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

/// The edges of the zone that is being marked, from its first corner to the crosshair.
void draw_zone_outline(const Lab& lab, glm::vec3 corner, const Projector& projector,
                       const Canvas& canvas) {
    const std::optional<Hit> aimed = aimed_surface(lab.session);
    const Box box = zone_between(corner, aimed ? aimed->end : corner);
    for (unsigned index = 0; index < 8; ++index) {
        const glm::bvec3 is_high{(index & 1U) != 0, (index & 2U) != 0, (index & 4U) != 0};
        const glm::vec3 from = glm::mix(box.min, box.max, is_high);
        for (int axis = 0; axis < 3; ++axis) {
            glm::vec3 to = from;
            to[axis] = box.max[axis];
            if (!is_high[axis]) {
                projector.draw_line(from, to, ink::good, canvas);
            }
        }
    }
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
                   ? "The ghost stopped beside you"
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
    if (const std::optional<glm::vec3>& corner = lab.feature<ZoneEditor>().first_corner()) {
        draw_zone_outline(lab, *corner, projector, canvas);
    }
}

void MeasuringView::draw_cards(const Lab& lab, const Canvas& canvas) {
    const Preferences::Overlays& show = lab.config().preferences.show;
    if (const std::optional<glm::vec3>& from = lab.feature<Ruler>().from()) {
        draw_ruler_card(lab, *from, canvas);
    }
    if (const std::optional<ZoneEditor::Kind>& kind = lab.feature<ZoneEditor>().kind()) {
        const std::string text =
            fmt::format("Aim at {} corner of the {}, and press [mark]. [mark undo] cancels.",
                        lab.feature<ZoneEditor>().first_corner() ? "the opposite" : "one",
                        ZoneEditor::kind_names[static_cast<std::size_t>(*kind)]);
        canvas.tag(canvas.at({0.5F, 1.0F}, 0, -74), with_keys(text, lab.config().bindings),
                   ink::good);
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
