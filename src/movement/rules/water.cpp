#include "movement/rules/water.hpp"

#include "base/box.hpp"
#include "movement/rules/posture.hpp"
#include "movement/rules/steering.hpp"

namespace strafelab {

int wet_level(const Tick& tick, Waist waist) {
    const float eye = eye_above_feet(tick);
    const float middle =
        waist == Waist::middle_of_box ? extent(tick.box()).z / 2.0F : std::floor(eye / 2.0F);
    if (liquid_at(tick, middle) == Contents::empty) {
        return 1;
    }
    return liquid_at(tick, eye) == Contents::empty ? 2 : 3;
}

float swim_stroke(Contents liquid) {
    switch (liquid) {
    case Contents::lava:
        return 50.0F;
    case Contents::slime:
        return 80.0F;
    default:
        return 100.0F;
    }
}

bool faces_bank(const Tick& tick, glm::vec3 heading, const BankProbe& probe) {
    const glm::vec3 ahead = tick.player.origin + bank_reach(tick, probe.reach) * heading;
    return tick.tracer.contents(ahead + probe.solid_at * upward) == Contents::solid &&
           tick.tracer.contents(ahead + probe.empty_at * upward) == Contents::empty;
}

void update_water_jump(Tick& tick, float& seconds_left, Rounding rounding) {
    Player& player = tick.player;
    if (player.water_level == swimming_level && seconds_left == 0.0F &&
        player.velocity.z >= -180.0F) {
        const glm::vec3 heading = horizontal_axes(tick, rounding).forward;
        if (faces_bank(tick, heading, {.reach = 24.0F, .solid_at = 8.0F, .empty_at = 32.0F})) {
            player.velocity = 50.0F * heading + 310.0F * upward;
            seconds_left = 2.0F;
            player.memory.jump_armed = false;
        }
    }
    if (player.velocity.z < 0.0F) {
        seconds_left = 0.0F;
    }
}

void swim(Tick& tick, Rounding rounding) {
    const Settings& settings = tick.settings;
    glm::vec3& velocity = tick.player.velocity;
    apply_summed_friction(tick, glm::length(velocity), {});
    const Axes view = view_axes(tick, rounding);
    Wish wish = wish_for(with_current(tick, key_speeds(tick.command, settings.keys).swimming(view)),
                         settings.ground.max_speed);
    wish.speed =
        rounding == Rounding::own ? wish.speed * 0.7F : static_cast<float>(wish.speed * 0.7);
    if (tick.player.crouched && tick.player.on_ground) {
        wish.speed = std::min(wish.speed, settings.ground.crouch_speed);
    }
    velocity = accelerated(velocity, wish, wish.speed, settings.water.accelerate, tick.dt);
}

}  // namespace strafelab
