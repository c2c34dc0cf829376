#include "tools/measure/fit.hpp"

#include "base/text.hpp"
#include "cvars/quantity.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace strafelab {
namespace {

using CvarNames = std::vector<std::string>;

/// The cvars that most directly set a figure.
std::string_view usual_cvars(Figure figure, const GameRow& game) {
    switch (figure) {
    case Figure::top_speed:
        return game.running.top_speed;
    case Figure::time_to_top_speed:
        return game.running.start;
    case Figure::stop_time:
    case Figure::stop_distance:
        return game.running.stop;
    case Figure::air_time:
        return "sv_gravity";
    case Figure::max_step:
        return "sv_stepheight";
    case Figure::crouch_speed:
        if (game.has(rule::slow_duck)) {
            return "sv_duckscale";
        }
        return game.has(rule::crouch_speed) ? "sv_duckspeed" : game.running.top_speed;
    case Figure::edge_speed:
        return game.has(rule::edge_friction) ? "sv_edgefriction" : game.running.top_speed;
    case Figure::jump_height:
    case Figure::jump_gap:
    case Figure::max_ledge:
        break;
    }
    return "sv_jumpspeed";
}

CvarNames with_cvars(CvarNames names, std::string_view more) {
    for (const std::string_view name : words_of(more)) {
        if (std::find(names.begin(), names.end(), name) == names.end()) {
            names.emplace_back(name);
        }
    }
    return names;
}

bool asks_for(std::span<const Goal> goals, Figure figure) {
    return std::any_of(goals.begin(), goals.end(),
                       [figure](const Goal& goal) { return goal.figure == figure; });
}

/// Restores the figures that a fit changed by accident, each with the cvars that affect it.
class Restorer {
public:
    Restorer(const Tuning& start, const Tuning& fitted, std::vector<Goal> goals, CvarNames used)
        : before_(start.settings), tuning_(fitted), kept_(std::move(goals)),
          used_(std::move(used)) {}

    /// A figure is restored only if that leaves the earlier ones in place.
    Tuning run() {
        const GameRow& game = row_of(tuning_.settings.model);
        restore(Figure::top_speed, {game.running.start, game.running.top_speed});
        restore(Figure::stop_distance, {game.running.stop});
        restore(Figure::time_to_top_speed, {game.running.start});
        restore(Figure::crouch_speed, {"sv_stopspeed", game.running.start});
        restore(Figure::edge_speed, {"sv_edgefriction"});
        restore(Figure::jump_height, {if_unused("sv_jumpspeed"), if_unused("sv_gravity")});
        restore(Figure::air_time, {if_unused("sv_gravity")});
        return tuning_;
    }

private:
    /// One jump cvar can fix only one figure, and a search that is bound to fail is slow.
    [[nodiscard]] std::string_view if_unused(std::string_view cvar) const {
        return std::find(used_.begin(), used_.end(), cvar) == used_.end() ? cvar : "";
    }

    void restore(Figure figure, std::initializer_list<std::string_view> levers) {
        const std::optional<float> value = target_for(figure);
        if (!value || asks_for(kept_, figure)) {
            return;
        }
        kept_.push_back({figure, *value});
        if (!is_near(Measurer{tuning_.settings}.measure(figure), *value) &&
            std::none_of(levers.begin(), levers.end(),
                         [this](std::string_view lever) { return meet_with(lever); })) {
            kept_.pop_back();
        }
    }

    /// Walking and crouching speeds may rise with the top speed. They only must not fall behind it.
    std::optional<float> target_for(Figure figure) {
        const std::optional<float> old = before_.measure(figure);
        if (!old || (figure != Figure::crouch_speed && figure != Figure::edge_speed)) {
            return old;
        }
        Measurer now{tuning_.settings};
        const float share = now.sprinted().top_speed / std::max(before_.sprinted().top_speed, 1.0F);
        return std::max(now.measure(figure).value_or(0.0F), *old * std::min(share, 1.0F));
    }

    /// Tries this cvar alone, and then together with the cvars already changed.
    bool meet_with(std::string_view lever) {
        const CvarNames all = with_cvars(used_, lever);
        const CvarNames alone = with_cvars({}, lever);
        if (alone.empty()) {
            return false;
        }
        for (const CvarNames* names : {&alone, &all}) {
            if (const Found found = search_cvars(tuning_, kept_, *names); found.met) {
                tuning_ = found.tuning;
                used_ = all;
                return true;
            }
        }
        return false;
    }

    Measurer before_;
    Tuning tuning_;
    std::vector<Goal> kept_;
    CvarNames used_;
};

/// A time is a whole number of ticks, and no such number may lie within 1% of the goal.
Goal on_whole_tick(Goal goal, const Settings& settings) {
    const float tick = tick_length(settings);
    const float nearest = std::max(std::round(goal.value / tick), 1.0F) * tick;
    const bool moves =
        info_of(goal.figure).unit == "s" && goal.value > 0.0F && !is_near(nearest, goal.value);
    return {goal.figure, moves ? nearest : goal.value};
}

std::vector<std::string> fit_report(const Settings& from, const Settings& to,
                                    std::span<const Goal> goals, std::span<const Goal> aims) {
    Measurer before{from};
    Measurer after{to};
    std::vector<std::string> lines;
    for (std::size_t i = 0; i < goals.size(); ++i) {
        const FigureInfo& info = info_of(goals[i].figure);
        const std::string tick =
            fmt::format("; the nearest whole tick is at {}", figure_text(aims[i].value, info));
        lines.push_back(fmt::format("{} is {} (wanted {:g}{})", info.name,
                                    figure_text(after.measure(info.figure), info), goals[i].value,
                                    aims[i].value == goals[i].value ? "" : tick));
    }
    for (const FigureInfo& info : figures) {
        const std::optional<float> old = before.measure(info.figure);
        const std::optional<float> now = after.measure(info.figure);
        if (!asks_for(goals, info.figure) && (old ? !is_near(now, *old) : now.has_value())) {
            lines.push_back(fmt::format("{} moved from {} to {}", info.name, figure_text(old, info),
                                        figure_text(now, info)));
        }
    }
    return lines;
}

float goal_value(const FigureInfo& info, std::string_view text, float metres_per_unit) {
    constexpr double most = 1e9;
    const Quantity typed = quantity_of(text, info.unit, metres_per_unit);
    const double value =
        parse_number<double>(plain_number(typed.number)).value_or(-1.0) * typed.scale;
    if (value < 0.0 || value > most) {
        throw Error(fmt::format("{}: expected a finite number of 0 or more, in {} or {}, found {}",
                                info.name, info.unit, info.unit == "s" ? "ms" : "m",
                                in_quotes(text)));
    }
    const double plausible = info.unit == "s" ? double{patience} : 1e5;
    require_one_reading(info.name, typed.number, plausible / typed.scale);
    return static_cast<float>(value);
}

}  // namespace

Goal parse_goal(std::string_view text, float metres_per_unit) {
    const std::size_t sign = text.find('=');
    if (sign == std::string_view::npos) {
        throw Error("expected FIGURE=VALUE, found " + in_quotes(text));
    }
    const std::string name = lowered(trimmed(text.substr(0, sign)));
    std::vector<std::string_view> names;
    for (const FigureInfo& info : figures) {
        names.push_back(info.name);
        if (info.name == name) {
            return {info.figure, goal_value(info, trimmed(text.substr(sign + 1)), metres_per_unit)};
        }
    }
    throw Error("unknown figure " + in_quotes(name) + suggestion(name, names));
}

Fit fit(const Tuning& start, std::span<const Goal> goals, const std::vector<std::string>& vary) {
    const bool tick_is_fixed = std::none_of(vary.begin(), vary.end(), [](const std::string& name) {
        return lowered(trimmed(name)) == "tick_rate";
    });
    std::vector<Goal> aims;
    CvarNames usual;
    for (const Goal& goal : goals) {
        aims.push_back(tick_is_fixed ? on_whole_tick(goal, start.settings) : goal);
        usual = with_cvars(usual, usual_cvars(goal.figure, row_of(start.settings.model)));
    }
    const Found found = search_cvars(start, aims, vary.empty() ? usual : vary);
    const Tuning tuning =
        found.met && vary.empty() ? Restorer{start, found.tuning, aims, usual}.run() : found.tuning;
    return {tuning, found.met, fit_report(start.settings, tuning.settings, goals, aims)};
}

}  // namespace strafelab
