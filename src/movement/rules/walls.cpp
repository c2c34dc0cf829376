#include "movement/rules/walls.hpp"

#include "movement/rules/steering.hpp"

#include <cassert>

namespace strafelab {
namespace {

/// Slower than this into a wall, in units/s, the player is only leaning on it.
constexpr float min_impact = 1.0F;

/// The horizontal speed at which the whole speed is the same as before the move. What a slope
/// turned into height must not be given back as well.
float horizontal_limit(glm::vec3 before, glm::vec3 after) {
    return std::sqrt(std::max(0.0F, glm::dot(before, before) - after.z * after.z));
}

void bounce(Tick& tick, const Normals& touched, glm::vec3 before) {
    assert(tick.settings.bounce.enabled);
    glm::vec3 reflected = horizontal(before);
    for (const glm::vec3& normal : touched) {
        const glm::vec3 wall = unit(horizontal(normal));
        if (is_wall(normal) && glm::dot(reflected, wall) < 0.0F) {
            reflected = clipped(reflected, wall, 2.0F);
        }
    }
    glm::vec3& velocity = tick.player.velocity;
    const float limit = horizontal_limit(before, velocity);
    const float speed = glm::length(reflected);
    if (speed > limit) {
        reflected *= limit / speed;
    }
    velocity = clamped(reflected * tick.settings.bounce.factor + velocity.z * upward,
                       tick.settings.air.max_velocity);
    tick.player.memory.wall_ticks = 0;
    tick.events.bounced = true;
}

/// Sliding up or down a wall that leans, a player who is otherwise stopped drifts toward it. Speed
/// given back that way could not be used, and would be stored up for a lurch.
bool drifts_into_wall(glm::vec3 velocity, const Normals& touched) {
    constexpr float glancing = 0.2F;
    return touched.any([velocity](glm::vec3 normal) {
        return is_wall(normal) && glm::dot(velocity, normal) > -min_impact &&
               glm::dot(horizontal(velocity), normal) < -glancing * horizontal_length(velocity);
    });
}

void keep_speed(Tick& tick, const Normals& touched, glm::vec3 before) {
    assert(tick.player.memory.wall_ticks > 0);
    constexpr float standing_still = 0.01F;
    const Settings::WallSlide& rule = tick.settings.wall_slide;
    glm::vec3& velocity = tick.player.velocity;
    int& ticks_left = tick.player.memory.wall_ticks;
    const float speed_before = horizontal_length(before);
    const float speed = horizontal_length(velocity);
    const bool steering = tick.command.forward != 0.0F || tick.command.side != 0.0F;
    if (!rule.enabled || !steering || speed_before < standing_still || speed < standing_still) {
        ticks_left = 0;
        return;
    }
    --ticks_left;
    const float turn = glm::dot(horizontal(before), velocity) / (speed_before * speed);
    if (tick.events.wall_normal == zero_vector || turn <= 0.0F) {
        return;
    }
    float share = 1.0F;
    if (turn <= rule.tolerance) {
        share = rule.gentle_falloff ? 1.0F - (rule.tolerance - turn) : turn / rule.tolerance;
    }
    const float kept = std::min(share * speed_before, horizontal_limit(before, velocity));
    if (kept > speed && !drifts_into_wall(velocity, touched)) {
        velocity = horizontal(velocity) * (kept / speed) + velocity.z * upward;
    }
}

}  // namespace

void apply_wall_rules(Tick& tick, const Normals& touched, glm::vec3 before) {
    Player& player = tick.player;
    Events& events = tick.events;
    const Settings& settings = tick.settings;

    float impact = 0.0F;
    for (const glm::vec3& normal : touched) {
        if (tick.can_stand_on(normal)) {
            player.memory.floor = normal;
        } else if (is_wall(normal)) {
            events.wall_normal = unit(horizontal(normal));
            impact = std::max(impact, -glm::dot(tick.carried, events.wall_normal));
        }
    }
    // A water jump presses on the bank on purpose.
    const auto water_jumping = [](const auto& memory) { return memory.water_jumping(); };
    if (impact > min_impact && !std::visit(water_jumping, player.memory.game)) {
        events.hit_wall = true;
        events.impact_speed = impact;
        player.memory.wall_ticks = settings.wall_slide.ticks;
        if (settings.bounce.enabled && impact >= settings.bounce.min_speed) {
            bounce(tick, touched, before);
        }
    }
    if (player.memory.wall_ticks > 0) {
        keep_speed(tick, touched, before);
    }
}

}  // namespace strafelab
