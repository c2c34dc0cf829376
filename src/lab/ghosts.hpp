#pragma once

#include "lab/playthrough.hpp"
#include "lab/track.hpp"

#include <optional>

namespace strafelab {

/// A run to race.
struct Ghost {
    Track track;
    /// When its course began, if it has one. It then follows the player's course clock, and
    /// otherwise the time since the player was last put somewhere.
    std::optional<double> course_began;
};

/// A second player who is given the same commands under other cvars, at its own tick rate.
class Twin {
public:
    explicit Twin(Playthrough game) : game_(std::move(game)) {}

    /// Keeps up with a player who has played a tick of `seconds` with `input`.
    void follow(const Input& input, double seconds, const Tuning& tuning);

    /// Where it is, `behind` seconds before the player's last tick.
    [[nodiscard]] std::optional<Sample> pose(double behind) const;

    /// How far it is past the player, along the way it last went, once both have stopped.
    [[nodiscard]] std::optional<float> lead_over(const Player& player) const;

private:
    Playthrough game_;
    Track track_;
    double time_ = 0.0;
    bool missed_jump_ = false;
    std::optional<glm::vec3> heading_;
};

/// From 1, down to 0 for a figure so near that it would take up most of the view's height.
[[nodiscard]] float ghost_opacity(float height, float distance, float fov);

}  // namespace strafelab
