#pragma once

#include "tools/measure/trials.hpp"

#include <array>
#include <optional>
#include <string>
#include <string_view>

namespace strafelab {

enum class Figure {
    top_speed,
    time_to_top_speed,
    stop_time,
    stop_distance,
    jump_height,
    air_time,
    jump_gap,
    max_step,
    max_ledge,
    crouch_speed,
    edge_speed
};

struct FigureInfo {
    Figure figure;
    std::string_view name;
    std::string_view unit;
    std::string_view help;
};

constexpr std::array<FigureInfo, 11> figures{{
    {Figure::top_speed, "top_speed", "units/s", "Running straight ahead on a level floor."},
    {Figure::time_to_top_speed, "time_to_top_speed", "s", "From rest."},
    {Figure::stop_time, "stop_time", "s", "From letting go of the keys at top speed."},
    {Figure::stop_distance, "stop_distance", "units", "From letting go of the keys at top speed."},
    {Figure::jump_height, "jump_height", "units", "From standing."},
    {Figure::air_time, "air_time", "s", "From take-off until on the ground again."},
    {Figure::jump_gap, "jump_gap", "units",
     "The widest level gap that a jump at top speed crosses, edge to edge."},
    {Figure::max_step, "max_step", "units", "The highest step that is run up."},
    {Figure::max_ledge, "max_ledge", "units", "The highest ledge that one jump gets onto."},
    {Figure::crouch_speed, "crouch_speed", "units/s", "From rest, with crouch held."},
    {Figure::edge_speed, "edge_speed", "units/s", "Running beside a drop, at its very edge."},
}};

[[nodiscard]] inline const FigureInfo& info_of(Figure figure) {
    return figures[static_cast<std::size_t>(figure)];
}

/// Measures figures such as jump height by simulating the model. It runs each trial of trials.hpp
/// at most once. fit.hpp does the reverse: it searches for the cvars that give the figures wanted.
class Measurer {
public:
    explicit Measurer(const Settings& settings) : settings_(settings) {}

    /// None for what never happens, such as a stop without friction.
    [[nodiscard]] std::optional<float> measure(Figure figure);

    const Sprint& sprinted();
    const Stop& stopped();

private:
    const Leap& jumped();

    Settings settings_;
    std::optional<Sprint> sprint_;
    std::optional<Stop> stop_;
    std::optional<Leap> leap_;
};

/// All that the panel shows of a setting's feel.
struct Feel {
    std::array<std::optional<float>, figures.size()> values;
    Curve speeding_up;
    Curve stopping;
    Curve jump_arc;
    Curve wall;
    std::vector<std::string> warnings;
};

[[nodiscard]] Feel feel_of(const Settings& settings);

/// Warns if friction keeps a player who crouches, or who runs beside a drop, far below their
/// nominal speed.
[[nodiscard]] std::vector<std::string> crawl_warnings(const Settings& settings);

/// Such as "0.139 s", or "never".
[[nodiscard]] std::string figure_text(std::optional<float> value, const FigureInfo& info);

/// A length or speed in metres, such as "1.62 m". Empty for a time.
[[nodiscard]] std::string in_metres(Figure figure, float value, float metres_per_unit);

}  // namespace strafelab
