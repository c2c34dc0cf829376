#pragma once

#include <strafelab/settings.hpp>

#include <array>

namespace strafelab {

/// Direction keys, each -1, 0 or 1.
struct KeyPair {
    int forward = 0;
    int side = 0;

    bool operator==(const KeyPair&) const = default;
};

/// How far left of the view these keys ask to go, in degrees.
[[nodiscard]] float angle_of(KeyPair keys, const Settings& settings);

/// One way of strafing to the left. To the right is its mirror image.
class Strafe {
public:
    Strafe() = default;

    /// Finds the angles of greatest gain by playing the model, so it holds for any.
    Strafe(KeyPair held, bool on_ground, const Settings& settings, float top_speed);

    /// How far left of the velocity to ask to go, in degrees.
    [[nodiscard]] float angle_at(float speed) const;

    KeyPair keys{};
    float gain = 0.0F;            ///< Units/s in a tick, a little above top speed.
    bool gains_straight = false;  ///< The keys alone are quicker, as in Doom.

private:
    /// In top speeds.
    static constexpr std::array tried_speeds{1.05F, 1.5F, 2.2F, 3.3F};

    float top_speed_ = 1.0F;
    /// At each, the part of the velocity that is then along the wish. It hardly changes.
    std::array<float, tried_speeds.size()> along_{};
};

/// What a player has to know of a tuning to play it well.
struct Technique {
    explicit Technique(const Settings& settings);

    float top_speed = 0.0F;
    float tick_seconds = 0.0F;
    Strafe ground;
    Strafe air;
    Strafe side_key;  ///< In the air, with that alone.
};

}  // namespace strafelab
