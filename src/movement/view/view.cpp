#include "movement/games/games.hpp"
#include "movement/rules/ducking.hpp"
#include "movement/rules/steering.hpp"
#include "movement/rules/water.hpp"

#include <strafelab/view.hpp>

#include <algorithm>

namespace strafelab {
namespace {

constexpr float longest_step_lag = 12.0F;

/// How fast the eye sinks into a crouch and rises from it, in units/s.
constexpr float crouch_rate = 200.0F;

float approach(float value, float goal, float most) {
    return value + std::clamp(goal - value, -most, most);
}

float bob_of(double phase, float speed, const Settings::Sway& sway) {
    const double up = sway.bob_up;
    const double half_turns = phase < up ? phase / up : 1.0 + (phase - up) / (1.0 - up);
    const float wave = sin_cos(static_cast<float>(180.0 * half_turns)).sin;
    return std::max(sway.bob_min, std::min(speed * sway.bob * (0.3F + 0.7F * wave), sway.bob_max));
}

}  // namespace

void follow(View& view, const Player& player, const Events& events, const Settings& settings) {
    detail::ViewMemory& memory = view.memory;
    const Settings::Sway& sway = settings.sway;
    const float dt = tick_length(settings);

    // The phase advances tick by tick, so that a change of period does not shake the camera.
    if (sway.bob_cycle > 0.0F) {
        memory.bob_phase += double{dt} / double{sway.bob_cycle};
        memory.bob_phase -= std::floor(memory.bob_phase);
    }

    const float lag = approach(memory.step_lag + events.step_height, 0.0F, sway.step_smooth * dt);
    memory.step_lag =
        sway.step_smooth > 0.0F ? std::clamp(lag, -longest_step_lag, longest_step_lag) : 0.0F;

    const float dip =
        player.crouched ? settings.body.eye_height - settings.body.crouch_eye_height : 0.0F;
    // Where it is the feet that move, the eye must keep up with the origin.
    const bool is_at_once =
        settings.assists.crouch_jump && row_of(settings.model).has(rule::assists) &&
        (events.landed ||
         (!player.on_ground && !events.jumped && player.water_level < swimming_level));
    memory.crouch_dip =
        eased_dip(player, settings.body)
            .value_or(is_at_once ? dip : approach(memory.crouch_dip, dip, crouch_rate * dt));
}

Camera camera_of(const View& view, const Player& player, float pitch, float yaw,
                 const Settings& settings) {
    const detail::ViewMemory& memory = view.memory;
    const Settings::Sway& sway = settings.sway;
    const Axes axes = view_axes(pitch, yaw);
    const float roll = lean(player.velocity, axes.right, sway);
    const float bob = sway.bob_cycle > 0.0F
                          ? bob_of(memory.bob_phase, horizontal_length(player.velocity), sway)
                          : 0.0F;
    const float height =
        settings.body.eye_height - origin_height - memory.crouch_dip - memory.step_lag;
    return {.eye = player.origin + (height + bob) * upward,
            .forward = axes.forward,
            .up = up_of(rolled(axes, roll)),
            .roll = roll,
            .bob = bob,
            .gun_shift = bob * (sway.gun_bob * axes.forward + sway.gun_sway * axes.right +
                                sway.gun_lift * up_of(axes))};
}

}  // namespace strafelab
