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

/// The angle from the view to the wish direction of these keys, in degrees to the left.
[[nodiscard]] float angle_of(KeyPair keys, const Settings& settings);

/// One way of strafing to the left. To the right is its mirror image.
class Strafe {
public:
    Strafe() = default;

    /// Finds the angles of greatest gain by simulating, so it works for any movement model.
    Strafe(KeyPair held, bool on_ground, const Settings& settings, float top_speed);

    /// The best angle from the velocity to the wish direction, in degrees to the left.
    [[nodiscard]] float angle_at(float speed) const;

    KeyPair keys{};
    float gain = 0.0F;            ///< Units/s gained in one tick, at a little above top speed.
    bool gains_straight = false;  ///< Holding the keys without turning is quicker, as in Doom.

private:
    /// As multiples of the top speed.
    static constexpr std::array tried_speeds{1.05F, 1.5F, 2.2F, 3.3F};

    float top_speed_ = 1.0F;
    /// For each of those speeds, the velocity's component along the best wish direction.
    std::array<float, tried_speeds.size()> along_{};
};

/// What a player needs to know about a tuning in order to strafe well in it.
struct Technique {
    explicit Technique(const Settings& settings);

    float top_speed = 0.0F;
    float tick_seconds = 0.0F;
    Strafe ground;
    Strafe air;
    Strafe side_key;  ///< In the air, with only a side key held.
};

}  // namespace strafelab
