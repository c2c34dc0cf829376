#pragma once

#include "lab/session/playthrough.hpp"

#include <optional>

namespace strafelab {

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

}  // namespace strafelab
