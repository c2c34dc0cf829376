#include "tools/measure/measure.hpp"

#include "base/maths.hpp"
#include "movement/games/games.hpp"

#include <fmt/format.h>

namespace strafelab {

const Sprint& Measurer::sprinted() {
    return sprint_ ? *sprint_ : sprint_.emplace(sprint(settings_));
}

const Stop& Measurer::stopped() {
    return stop_ ? *stop_ : stop_.emplace(stop(settings_, sprinted()));
}

const Leap& Measurer::jumped() {
    return leap_ ? *leap_ : leap_.emplace(leap(settings_, standing_player(settings_)));
}

std::optional<float> Measurer::measure(Figure figure) {
    switch (figure) {
    case Figure::top_speed:
        return sprinted().top_speed;
    case Figure::time_to_top_speed:
        return sprinted().time;
    case Figure::stop_time:
        return stopped().time;
    case Figure::stop_distance:
        return stopped().distance;
    case Figure::jump_height:
        return jumped().height;
    case Figure::air_time:
        return jumped().time;
    case Figure::jump_gap:
        return widest_gap(settings_, sprinted());
    case Figure::max_step:
        return highest_step(settings_, sprinted());
    case Figure::crouch_speed:
        return crouching_speed(settings_);
    case Figure::edge_speed:
        return speed_beside_drop(settings_);
    case Figure::max_ledge:
        break;
    }
    return highest_ledge(settings_, sprinted());
}

Feel feel_of(const Settings& settings) {
    Measurer measurer{settings};
    Feel feel{{},
              measurer.sprinted().speeds,
              measurer.stopped().speeds,
              leap(settings, measurer.sprinted().player).path,
              wall_curve(settings),
              crawl_warnings(settings)};
    for (std::size_t i = 0; i < figures.size(); ++i) {
        feel.values[i] = measurer.measure(figures[i].figure);
    }
    return feel;
}

std::vector<std::string> crawl_warnings(const Settings& settings) {
    Settings free = settings;
    free.ground.stop_speed = 0.0F;
    free.ground.edge_friction = 1.0F;
    std::vector<std::string> warnings;
    const auto compare = [&](auto trial, std::string_view what, std::string_view cvar) {
        const float speed = trial(settings);
        if (const float unhindered = trial(free); speed < 0.75F * unhindered) {
            warnings.push_back(
                fmt::format("{} reaches only {:.0f} of {:.0f} units/s. Raise sv_accelerate, or "
                            "lower sv_friction or {}.",
                            what, speed, unhindered, cvar));
        }
    };
    compare([](const Settings& with) { return horizontal_length(sprint(with).player.velocity); },
            "Running", "sv_stopspeed");
    if (!warnings.empty()) {
        return warnings;  // Any other warning would only be a result of this one.
    }
    if (row_of(settings.model).has(rule::crouching)) {
        compare(crouching_speed, "Crouching", "sv_stopspeed");
    }
    if (row_of(settings.model).has(rule::edge_friction)) {
        compare(speed_beside_drop, "Running beside a drop", "sv_edgefriction");
    }
    return warnings;
}

std::string figure_text(std::optional<float> value, const FigureInfo& info) {
    return value ? fmt::format("{:.{}f} {}", *value, info.unit == "s" ? 3 : 2, info.unit) : "never";
}

std::string in_metres(Figure figure, float value, float metres_per_unit) {
    const std::string_view unit = info_of(figure).unit;
    return unit == "s"
               ? ""
               : fmt::format("{:.2f} {}", value * metres_per_unit, unit == "units" ? "m" : "m/s");
}

}  // namespace strafelab
