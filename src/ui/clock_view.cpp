// The lap's clock and its splits.

#include "lab/features/courses.hpp"
#include "lab/features/racing.hpp"
#include "lab/features/route_finder.hpp"
#include "ui/overlays.hpp"
#include "ui/shortcuts.hpp"

#include <fmt/format.h>

namespace strafelab {
namespace {

/// How far the lap has got, or how to begin one.
std::string lap_status(const Lab& lab) {
    const Playthrough& game = lab.session.game();
    const Course& course = game.state().course;
    const Race& race = game.level().race;
    if (course.phase == Course::Phase::ready) {
        return race.start_of(course.track) == Race::Start::on_first_move
                   ? "Starts when you move"
                   : "Starts when you leave the zone";
    }
    if (course.phase == Course::Phase::finished) {
        return "Finished";
    }
    if (race.checkpoints > 0 && course.track == 0) {
        return fmt::format("{} of {} checkpoints", course.checkpoint, race.checkpoints);
    }
    if (course.stage > 0) {
        return fmt::format("Stage {}", course.stage);
    }
    return course.splits > 0 ? fmt::format("Checkpoint {}", course.splits) : "";
}

std::string lap_line(const Lab& lab) {
    const Records& records = lab.feature<Racing>().records();
    const int track = lab.session.game().state().course.track;
    std::string line = track > 0 ? fmt::format("Bonus {}", track) : "";
    const auto add = [&line](const std::string& part) {
        line += line.empty() || part.empty() ? part : "     " + part;
    };
    add(lap_status(lab));
    if (records.best() != nullptr) {
        add(fmt::format("Best{} {}", records.best_used_launcher() ? " with launcher" : "",
                        clock_text(records.best()->seconds)));
    }
    return line;
}

/// The keys that help at this point of a lap.
std::string lap_keys(const Lab& lab) {
    const Course& course = lab.session.game().state().course;
    const bool is_running = course.phase == Course::Phase::running;
    std::string keys = "[restart]: restart";
    if (is_running && (course.checkpoint > 0 || course.stage > 0)) {
        keys += course.stage > 0 ? "     [restart-stage]: restart stage"
                                 : "     [restart-stage]: last checkpoint";
    }
    if (!is_running && lab.session.game().level().race.track_after(0) != 0) {
        keys += "     [next-track]: next bonus";
    }
    if (lab.feature<Courses>().current() != nullptr) {
        keys += "     [demonstrate]: show me";
    } else if (lab.feature<RouteFinder>().request() == nullptr) {
        keys += "     [route finish]: show me";
    }
    return with_keys(keys, lab.config().bindings);
}

/// Why the lap that is under way will not count; empty if it will.
std::string lap_warning(const Lab& lab) {
    const Playthrough& game = lab.session.game();
    const std::string_view why = lab.feature<Racing>().records().why_not_counted();
    if (game.has_cheated()) {
        return fmt::format("This lap does not count: {} was used", game.cheat());
    }
    return game.state().course.phase == Course::Phase::running && lab.session.is_live() &&
                   !why.empty()
               ? fmt::format("This lap does not count: {}", why)
               : "";
}

void draw_split(const Split& split, bool compares, const Canvas& canvas) {
    std::string time = clock_text(split.time);
    std::string speed = fmt::format("{:.0f} units/s", split.speed);
    ImU32 colour = ink::text;
    if (split.gap && compares) {
        time += (*split.gap <= -0.005 ? "  -" : "  +") + clock_text(std::abs(*split.gap));
        speed += fmt::format("  {:+}", std::lround(split.speed_gap));
        colour = *split.gap >= 0.005 ? ink::bad : ink::good;
    }
    canvas.tag(canvas.at({0.5F, 0.0F}, 0, 92), time + "        " + speed, colour);
}

}  // namespace

void draw_clock(const Lab& lab, const Canvas& canvas) {
    const Course& course = lab.session.game().state().course;
    if (course.phase == Course::Phase::idle) {
        return;
    }
    const Theme& theme = canvas.theme;
    const Racing& racing = lab.feature<Racing>();
    const std::string warning = lap_warning(lab);
    const std::string line = warning.empty() ? lap_line(lab) : warning;
    const std::string keys = lab.session.is_live() ? lap_keys(lab) : "";
    const float width =
        std::max({theme.px(204), size_of(theme.small, line).x, size_of(theme.small, keys).x}) +
        theme.px(16);
    const float rows = (line.empty() ? 0.0F : 1.0F) + (keys.empty() ? 0.0F : 1.0F);
    const auto rect =
        canvas.layout.place(canvas.at({0.5F, 0.0F}), {width, theme.px(54.0F + 16.0F * rows)});
    if (!rect) {
        return;
    }
    const glm::vec2 top = rect->at({0.5F, 0.0F});
    canvas.card(*rect);
    // Anchored at the point, so that the digits do not shift as they change.
    const std::string time = clock_text(course.time);
    const ImU32 colour =
        racing.shows_fair_lap() ? ink::good : (warning.empty() ? ink::text : ink::dim);
    draw_text(canvas.list, theme.large, top + theme.px(0, 26), {1, 0.5F}, colour,
              time.substr(0, time.size() - 3));
    draw_text(canvas.list, theme.large, top + theme.px(0, 26), {0, 0.5F}, colour,
              time.substr(time.size() - 3));
    draw_text(canvas.list, theme.small, top + theme.px(0, 56), {0.5F, 0.5F},
              warning.empty() ? ink::text : ink::bad, line);
    draw_text(canvas.list, theme.small, rect->at({0.5F, 1.0F}) - theme.px(0, 13), {0.5F, 0.5F},
              ink::dim, keys);
    if (const std::optional<Split> split = racing.fresh_split()) {
        draw_split(*split, lab.session.is_live(), canvas);
    }
}

}  // namespace strafelab
