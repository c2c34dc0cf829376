// A course's medals, and the card that follows a lap.

#include "lab/features/courses.hpp"
#include "lab/features/medals.hpp"
#include "lab/features/racing.hpp"
#include "ui/overlays.hpp"
#include "ui/shortcuts.hpp"

#include <fmt/format.h>

namespace strafelab {
namespace {

constexpr std::array<ImU32, 3> medal_colours{
    IM_COL32(214, 138, 78, 255), IM_COL32(205, 215, 230, 255), IM_COL32(255, 205, 64, 255)};
constexpr std::array<std::string_view, 3> medal_titles{"Bronze", "Silver", "Gold"};

std::size_t rank_of(Medal medal) {
    return static_cast<std::size_t>(medal);
}

/// None after gold.
std::optional<Medal> medal_above(std::optional<Medal> medal) {
    if (medal == Medal::gold) {
        return std::nullopt;
    }
    return !medal ? Medal::bronze : (medal == Medal::bronze ? Medal::silver : Medal::gold);
}

std::string loss_sentence(const LapTimes& own, const LapTimes& other, std::string_view rival) {
    const std::optional<TimeLoss> loss = greatest_loss(own, other);
    if (!loss) {
        return "";
    }
    const auto gate = [&loss](std::size_t number) -> std::string {
        if (number == 0 || number == loss->sections) {
            return number == 0 ? "the start" : "the finish";
        }
        return fmt::format("checkpoint {}", number);
    };
    return fmt::format("Biggest loss to {}: {} s, from {} to {}.", rival, clock_text(loss->seconds),
                       gate(loss->section), gate(loss->section + 1));
}

std::string best_sentence(const Lab& lab, const LapResult& lap) {
    const char* const kind = lap.used_launcher ? " with the launcher" : "";
    if (!lap.counts) {
        return fmt::format("This lap does not count: {}.",
                           lab.feature<Racing>().records().why_not_counted());
    }
    if (lap.best_before.empty()) {
        return fmt::format("This is your first finish{}.", kind);
    }
    const double gap = lap.times.back() - lap.best_before.back();
    if (gap == 0.0) {
        return fmt::format("You have equalled your best{}.", kind);
    }
    return gap < 0.0 ? fmt::format("A new best{}, by {} s.", kind, clock_text(-gap))
                     : fmt::format("{} s behind your best{}.", clock_text(gap), kind);
}

std::string finish_keys(const Lab& lab) {
    const BuiltInCourse* const next = lab.feature<Courses>().next();
    return with_keys(
        fmt::format("[restart]: retry{}     [menu]: menu",
                    next != nullptr ? fmt::format("     [next-spawn]: next course, {}", next->title)
                                    : ""),
        lab.config().bindings);
}

}  // namespace

void draw_medal(ImDrawList& list, glm::vec2 middle, float radius, std::optional<Medal> medal) {
    constexpr int segments = 24;
    if (!medal) {
        list.AddCircle(im(middle), radius, faded(ink::dim, 0.4F), segments, 0.15F * radius);
        return;
    }
    list.AddCircleFilled(im(middle), radius, medal_colours[rank_of(*medal)], segments);
    list.AddCircle(im(middle), 0.65F * radius, faded(ink::card, 0.35F), segments, 0.12F * radius);
}

void draw_finish(const Lab& lab, const Canvas& canvas) {
    const std::optional<LapResult>& lap = lab.feature<Racing>().last_lap();
    if (!lap) {
        return;
    }
    const Theme& theme = canvas.theme;
    const Medals& medals = lab.feature<Medals>();
    const std::optional<Medal> medal = medals.medal_of_last_lap();
    const double seconds = lap->times.back();
    std::string verdict;
    std::string loss = loss_sentence(lap->times, lap->best_before, "your best lap");
    if (const MedalTimes* const times = lap->counts ? medals.times() : nullptr) {
        verdict = medal ? fmt::format("{} medal", medal_titles[rank_of(*medal)])
                        : "No medal for this lap";
        if (!medal && times->medal_for(seconds)) {
            verdict = "The launcher earns no medal on this course";
        } else if (const std::optional<Medal> next = medal_above(medal)) {
            const std::string_view name = medal_names[rank_of(*next)];
            verdict += fmt::format(": {} s from {}", clock_text(seconds - times->of(*next)), name);
            loss = loss_sentence(lap->times, medals.ghost_times(*next),
                                 fmt::format("the {} ghost", name));
        }
    }
    const std::array<Paragraph, 5> paragraphs{
        {{theme.large, lap->counts ? ink::good : ink::dim, clock_text(seconds)},
         {theme.bold, medal ? medal_colours[rank_of(*medal)] : ink::text, verdict},
         {theme.body, lap->counts ? ink::text : ink::bad, best_sentence(lab, *lap)},
         {theme.small, ink::text, loss},
         {theme.body, ink::accent, finish_keys(lab)}}};
    const auto rect = canvas.text_card(canvas.at({0.5F, 0.0F}), paragraphs, 460.0F, 0.5F);
    if (rect && medal) {
        const float beside_time = size_of(theme.large, paragraphs[0].text).x / 2.0F;
        draw_medal(canvas.list,
                   rect->at({0.5F, 0.0F}) + theme.px(-28, 31) - glm::vec2{beside_time, 0.0F},
                   theme.px(16), medal);
    }
}

void draw_medals(const Lab& lab, const Canvas& canvas) {
    const BuiltInCourse* const course = lab.feature<Courses>().current();
    if (course == nullptr || !lab.session.is_live()) {
        return;
    }
    const Theme& theme = canvas.theme;
    const Medals& medals = lab.feature<Medals>();
    if (medals.times() == nullptr) {
        canvas.tag(canvas.at({1, 0}),
                   medals.is_searching() ? "Working out the medals for this tuning"
                                         : "No medals: the solver found no way in this tuning",
                   ink::cool);
        return;
    }
    const auto rect = canvas.layout.place(canvas.at({1, 0}), theme.px(176, 132));
    if (!rect) {
        return;
    }
    canvas.card(*rect);
    glm::vec2 place = rect->corner + theme.px(12, 19);
    draw_text(canvas.list, theme.bold, place, {0, 0.5F}, ink::text, course->title);
    for (const Medal medal : {Medal::bronze, Medal::silver, Medal::gold}) {
        const std::size_t rank = rank_of(medal);
        const bool is_raced = medal == medals.target();
        place.y += theme.px(24);
        canvas.keycap({place - theme.px(0, 9), theme.px(20, 18)},
                      key_for(lab.config().bindings, fmt::format("medal {}", medal_names[rank])),
                      is_raced);
        draw_text(canvas.list, theme.body, place + theme.px(28, 0), {0, 0.5F}, medal_colours[rank],
                  medal_titles[rank]);
        draw_text(canvas.list, theme.body, place + theme.px(152, 0), {1, 0.5F},
                  is_raced ? ink::text : ink::dim, clock_text(medals.times()->of(medal)));
    }
    draw_text(canvas.list, theme.small, place + theme.px(0, 24), {0, 0.5F}, ink::dim,
              with_keys("[toggle show_line]: the ghost's line on or off", lab.config().bindings));
}

}  // namespace strafelab
