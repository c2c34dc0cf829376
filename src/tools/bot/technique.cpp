#include "tools/bot/technique.hpp"

#include "base/maths.hpp"
#include "tools/measure/trials.hpp"

#include <algorithm>

namespace strafelab {
namespace {

Strafe best_strafe(bool on_ground, const Settings& settings, float top_speed) {
    const Strafe diagonal{{1, -1}, on_ground, settings, top_speed};
    const Strafe side{{0, -1}, on_ground, settings, top_speed};
    // If both key pairs gain equally, prefer the one that needs less turning when changing sides.
    const bool is_square = side.angle_at(1.5F * top_speed) > 75.0F;
    return !diagonal.gains_straight && side.gain > diagonal.gain + (is_square ? -0.01F : 0.3F)
               ? side
               : diagonal;
}

}  // namespace

float angle_of(KeyPair keys, const Settings& settings) {
    return angle_to(static_cast<float>(keys.forward) * settings.keys.forward_speed,
                    static_cast<float>(-keys.side) * settings.keys.side_speed);
}

Strafe::Strafe(KeyPair held, bool on_ground, const Settings& settings, float top_speed)
    : keys(held), top_speed_(top_speed) {
    const World& floor = open_floor();
    StepCache cache;
    Player start = player_at({0.0F, 0.0F, on_ground ? 24.125F : 4096.0F}, settings, floor);
    for (int tick = 0; tick < 3; ++tick) {
        step(start, {}, settings, floor, cache);
    }
    for (std::size_t i = 0; i < along_.size(); ++i) {
        const float speed = std::round(tried_speeds[i] * top_speed);
        float most = 0.0F;
        for (int halves = 0; halves <= 180; ++halves) {
            // Average over a few headings, because some games round the velocity.
            const float angle = 0.5F * static_cast<float>(halves);
            float reached = 0.0F;
            for (const float heading : {11.0F, 49.0F, 127.0F, 250.0F}) {
                Player player = start;
                player.velocity = speed * yaw_axes(heading).forward;
                step(player,
                     {.forward = static_cast<float>(keys.forward),
                      .side = static_cast<float>(keys.side),
                      .yaw = heading + angle - angle_of(keys, settings)},
                     settings, floor, cache);
                reached += 0.25F * horizontal_length(player.velocity);
            }
            if (reached > most + 1e-3F) {
                most = reached;
                along_[i] = speed * sin_cos(angle).cos;
            }
        }
        gain = i == 1 ? most - speed : gain;
        gains_straight = gains_straight || (most > speed + 0.5F && along_[i] > 0.995F * speed);
    }
}

float Strafe::angle_at(float speed) const {
    std::size_t above = 1;
    while (above + 1 < along_.size() && tried_speeds[above] * top_speed_ < speed) {
        ++above;
    }
    const float share = (speed / top_speed_ - tried_speeds[above - 1]) /
                        (tried_speeds[above] - tried_speeds[above - 1]);
    const float along =
        std::max(std::lerp(along_[above - 1], along_[above], std::max(share, 0.0F)), 0.0F);
    return along < speed ? angle_to(along, std::sqrt(speed * speed - along * along)) : 0.0F;
}

Technique::Technique(const Settings& settings)
    : top_speed(std::max(sprint(settings).top_speed, 1.0F)), tick_seconds(tick_length(settings)),
      ground(best_strafe(true, settings, top_speed)), air(best_strafe(false, settings, top_speed)),
      side_key({0, -1}, false, settings, top_speed) {}

}  // namespace strafelab
