#include "lab/features/coaching.hpp"
#include "lab/features/school.hpp"
#include "lab/session/camera.hpp"
#include "tools/measure/predict.hpp"
#include "tools/teach/strafing.hpp"
#include "ui/overlays.hpp"
#include "ui/shortcuts.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

namespace strafelab {
namespace {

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
    Command command = lab.session.game().last_input().command;
    command.yaw = viewpoint_of(lab.session).angles.y;
    const std::vector<StrafeGain> gains =
        strafe_gains(lab.session.game().player(), command, lab.session.tuning().settings,
                     lab.session.game().scene(lab.session.tuning().settings.model), spread);
    const StrafeGain& best = *std::max_element(
        gains.begin(), gains.end(), [](const auto& a, const auto& b) { return a.gain < b.gain; });
    const glm::vec2 middle = glm::round(rect->at({0.5F, 0.0F})) + theme.px(0, 30);
    const glm::vec2 reach{rect->size.x / 2.0F - theme.px(10), 0.0F};
    const float degree = reach.x / spread;
    canvas.card(*rect);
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
    const Settings& settings = lab.session.tuning().settings;
    const std::string hint =
        strafing_hint(lab.session.game().player(), command,
                      std::ranges::any_of(lab.session.recent(1.0), &Sample::jumped), spread,
                      lab.feature<Coaching>().technique(settings), settings);
    draw_text(canvas.list, theme.small, middle + theme.px(0, 24), {0.5F, 0.5F},
              hint.empty() ? ink::text : ink::accent,
              hint.empty() ? hop_gains(lab.session.recent(6.0))
                           : with_keys(hint, lab.config().bindings));
}

void draw_jump(const Jump& jump, std::string_view advice, const Canvas& canvas) {
    const Theme& theme = canvas.theme;
    // Speeds are rounded down, as the lessons' scores are.
    const std::array<std::pair<std::string, std::string_view>, 5> figures{
        {{fmt::format("{:.0f}", std::floor(jump.take_off_speed())), "take-off"},
         {fmt::format("{:.0f}", jump.distance), "distance"},
         {fmt::format("{:+}", static_cast<int>(jump.gain())), "gain"},
         {fmt::format("{:.0f}%", 100.0F * jump.sync), "sync"},
         {jump.lost_ticks ? std::to_string(*jump.lost_ticks) : "-", "ticks lost"}}};
    const float wrap = theme.px(356);
    const float advice_height =
        advice.empty() ? 0.0F : size_of(theme.small, advice, wrap).y + theme.px(6);
    const auto rect = canvas.layout.place({canvas.at({0.5F, 0.5F}, 0, 138).point, {0.5F, 0.0F}},
                                          theme.px(380, 48) + glm::vec2{0.0F, advice_height});
    if (!rect) {
        return;
    }
    canvas.card(*rect);
    glm::vec2 place = rect->corner + theme.px(42, 16);
    for (const auto& [figure, name] : figures) {
        draw_text(canvas.list, theme.bold, place, {0.5F, 0.5F}, ink::text, figure);
        draw_text(canvas.list, theme.small, place + theme.px(0, 18), {0.5F, 0.5F}, ink::dim, name);
        place.x += theme.px(74);
    }
    draw_text(canvas.list, theme.small, rect->at({0.5F, 0.0F}) + theme.px(0, 47), {0.5F, 0.0F},
              ink::accent, advice, wrap);
}

/// A row for each strafe of the last jump.
void draw_strafes(std::span<const StrafeStats> strafes, const Canvas& canvas) {
    constexpr std::size_t most_shown = 10;
    const Theme& theme = canvas.theme;
    strafes = strafes.first(std::min(strafes.size(), most_shown));
    const auto rect = canvas.layout.place(
        canvas.at({1.0F, 0.5F}), theme.px(210, 30.0F + 17.0F * static_cast<float>(strafes.size())));
    if (!rect) {
        return;
    }
    canvas.card(*rect);
    glm::vec2 place = rect->corner + theme.px(48, 15);
    const auto draw_row = [&](const std::array<std::string, 4>& cells, bool is_heading) {
        constexpr std::array colours{ink::dim, ink::good, ink::bad, ink::text};
        for (std::size_t column = 0; column < cells.size(); ++column) {
            draw_text(canvas.list, theme.small,
                      place + theme.px(50, 0) * static_cast<float>(column), {1.0F, 0.5F},
                      is_heading ? ink::dim : colours[column], cells[column]);
        }
        place.y += theme.px(17);
    };
    draw_row({"strafe", "gain", "loss", "sync"}, true);
    for (const StrafeStats& strafe : strafes) {
        draw_row({std::to_string(&strafe - strafes.data() + 1), fmt::format("{:.1f}", strafe.gain),
                  fmt::format("{:.1f}", strafe.loss),
                  fmt::format("{:.0f}%", 100.0F * strafe.sync())},
                 false);
    }
}

Paragraph lesson_status(const Lab& lab, const Lesson& lesson, const LessonPlan& plan,
                        const Theme& theme) {
    const School& school = lab.feature<School>();
    const std::string best = school.best() && plan.shows_scores
                                 ? fmt::format("Your best: {:.0f}. ", std::floor(*school.best()))
                                 : "";
    if (!lab.session.is_live()) {
        return {theme.body, ink::cool,
                "Watch the keys and the mouse. Press [respawn] to try it yourself."};
    }
    if (!school.try_counts()) {
        return {theme.body, ink::bad,
                fmt::format("{}This try does not count: {}. Press [respawn] to start again.", best,
                            school.why_not_counted())};
    }
    if (school.has_met_goal()) {
        return {theme.body, ink::good,
                fmt::format("{}Passed! Press [next-spawn] for the next lesson, or [menu] for this "
                            "lesson's course, {}.",
                            best, course_named(lesson.course).title)};
    }
    return {theme.body, ink::text, best + std::string{school.has_missed() ? lesson.miss : ""}};
}

/// A dot for each lesson, ending at `right`: filled if it is passed, and ringed if it is this one.
void draw_marks(const School& school, std::size_t current, glm::vec2 right, const Canvas& canvas) {
    const Theme& theme = canvas.theme;
    for (std::size_t index = 0; index < lessons().size(); ++index) {
        const glm::vec2 middle =
            right - theme.px(13, 0) * static_cast<float>(lessons().size() - 1 - index);
        canvas.list.AddCircleFilled(
            im(middle), theme.px(4),
            school.has_passed(lessons()[index]) ? ink::good : faded(ink::dim, 0.4F), 16);
        if (index == current) {
            canvas.list.AddCircle(im(middle), theme.px(6), ink::text, 20, theme.px(1));
        }
    }
}

}  // namespace

void draw_lesson(const Lab& lab, const Canvas& canvas) {
    const std::optional<std::size_t> index = lesson_of(lab.session.game());
    if (!index) {
        return;
    }
    const Theme& theme = canvas.theme;
    const LessonPlan& plan = lab.feature<School>().plan(lab.session.game(), lab.session.tuning());
    std::vector<Paragraph> paragraphs{
        {theme.bold, ink::text, std::string{lessons()[*index].title}},
        {theme.body, ink::text, plan.how},
        {theme.bold, ink::accent, plan.goal},
        lesson_status(lab, lessons()[*index], plan, theme),
        {theme.small, ink::dim,
         "[demonstrate]: show me     [respawn]: again     [next-spawn]: next lesson\n"
         "[slower] and [faster]: slow motion     [menu]: menu"}};
    for (Paragraph& paragraph : paragraphs) {
        paragraph.text = with_keys(paragraph.text, lab.config().bindings);
    }
    if (const auto rect = canvas.text_card(canvas.at({1, 0}), paragraphs, 330.0F)) {
        // A narrow card has no room for them beside the title.
        if (rect->size.x > size_of(theme.bold, paragraphs[0].text).x + theme.px(145)) {
            draw_marks(lab.feature<School>(), *index, rect->at({1, 0}) + theme.px(-18, 19), canvas);
        }
    } else {
        canvas.tag(canvas.at({1, 0}), plan.goal, ink::accent);
    }
}

void draw_coaching(const Lab& lab, const Canvas& canvas) {
    const std::optional<std::size_t> lesson = lesson_of(lab.session.game());
    const std::optional<Focus> focus = lesson ? lessons()[*lesson].coaching : std::nullopt;
    if (!focus && !lab.config().preferences.show.strafe) {
        return;
    }
    // The circle jump is won on the ground, where the guide has nothing to say.
    if (focus != Focus::whole || lab.config().preferences.show.strafe) {
        draw_strafe_guide(lab, canvas);
    }
    if (const Jump* jump = lab.feature<Coaching>().last_jump()) {
        const Timeline* const watched = lab.session.timeline();
        const std::string advice =
            watched != nullptr && !watched->has_keys()
                ? ""
                : lab.feature<Coaching>().advice(lab.session.tuning().settings,
                                                 focus.value_or(Focus::whole));
        draw_jump(*jump, with_keys(advice, lab.config().bindings), canvas);
        if (lab.config().preferences.show.strafe && !jump->strafes.empty()) {
            draw_strafes(jump->strafes, canvas);
        }
    }
}

}  // namespace strafelab
