#include "movement/rules/half_steps.hpp"

#include "base/box.hpp"
#include "movement/rules/strides.hpp"
#include "movement/rules/water.hpp"

namespace strafelab {

KeySpeeds capped_keys(const Tick& tick, float scale) {
    const KeySpeeds keys = key_speeds(tick.command, tick.settings.keys);
    const float length = keys.up == 0.0F ? horizontal_length({keys.forward, keys.side, 0.0F})
                                         : glm::length(glm::vec3{keys.forward, keys.side, keys.up});
    const float cap = tick.settings.ground.max_speed;
    const float share = length > cap ? cap / length : 1.0F;
    return {keys.forward * share * scale, keys.side * share * scale, keys.up * share * scale};
}

void apply_bunny_cap(Tick& tick) {
    const Settings::Jump& rule = tick.settings.jump;
    const float cap = rule.bunny_cap * tick.settings.ground.max_speed;
    const float speed = glm::length(tick.player.velocity);
    if (cap > 0.0F && speed > cap) {
        tick.player.velocity *= cap / speed * rule.bunny_keep;
    }
}

std::optional<glm::vec3> long_jump_velocity(glm::vec3 velocity, const Command& command) {
    constexpr float least_speed = 50.0F;
    constexpr float forward_speed = 560.0F;
    constexpr float upward_speed = 299.33259F;  // For a rise of 56 units.
    if (glm::length(velocity) <= least_speed) {
        return std::nullopt;
    }
    return forward_speed * horizontal(view_axes(command.pitch, command.yaw).forward) +
           upward_speed * upward;
}

void try_long_jump(Tick& tick, const detail::DuckMemory& duck) {
    constexpr float window_ms = 1000.0F;
    Player& player = tick.player;
    if (tick.environment.long_jump && tick.command.crouch && (player.crouched || duck.shifting) &&
        duck.clock < window_ms) {
        player.velocity =
            long_jump_velocity(horizontal(player.velocity), tick.command).value_or(player.velocity);
    }
}

Move Slider::operator()(glm::vec3 from) const {
    ContactRules now = rules;
    now.glances = !tick.player.on_ground && !climbing;
    Move move{from, tick.player.velocity, tick.dt};
    slide_on_contacts(tick, move, now);
    move.velocity = move.trapped ? zero_vector : move.velocity;
    return move;
}

void slide_player(Tick& tick, const ContactRules& rules) {
    keep_move(tick, Slider{tick, rules}(tick.player.origin), tick.player.velocity);
}

void run_or_strafe(Tick& tick, const KeySpeeds& keys, bool near_drop, float air_share,
                   float tired_share) {
    Player& player = tick.player;
    glm::vec3& velocity = player.velocity;
    if (player.on_ground) {
        velocity.z = 0.0F;
        const float speed = horizontal_length(velocity);
        if (speed >= 0.1F && !tick.on_slick_floor()) {
            velocity = slowed(velocity, speed, ground_loss(tick, speed, near_drop));
        }
        velocity *= tired_share;
    }
    clamp_velocity(tick);

    const Wish wish = horizontal_wish(tick, keys, tick.settings.ground.max_speed);
    if (tick.on_slick_floor()) {
        accelerate_on_ice(tick, wish);
        velocity += slope_pull(tick);
    } else if (player.on_ground) {
        velocity = accelerated(velocity, wish, wish.speed, tick.forces.accelerate, tick.dt);
    } else {
        const float target = std::min(wish.speed, tick.settings.air.max_speed);
        velocity =
            accelerated(velocity, wish, target, tick.forces.air_accelerate * air_share, tick.dt);
    }
}

bool walk_on(Tick& tick, const ContactRules& rules, float step_height) {
    glm::vec3& velocity = tick.player.velocity;
    const auto walk = [&] {
        // A ramp that throws the player off the ground can still be trimped from.
        const glm::vec3 floor = slide_or_step(tick, step_height, Slider{tick, rules});
        if (floor != zero_vector) {
            tick.player.memory.floor = floor;
        }
    };
    if (tick.on_slick_floor() && is_floor(tick.player.memory.floor)) {
        walk_on_ice(tick, walk);
    } else if (glm::dot(velocity, velocity) >= 1.0F) {
        walk();
    } else {
        velocity = zero_vector;
        return false;
    }
    return true;
}

void finish_fall(Tick& tick) {
    Player& player = tick.player;
    clamp_velocity(tick);
    if (player.on_ground) {
        player.velocity.z = 0.0F;
    } else if (!is_swimming(player)) {
        apply_half_gravity(tick);
    }
}

void WaterLevelCache::measure(Tick& tick, float eye_height) {
    Player& player = tick.player;
    const std::array heights{1.0F, 0.5F * extent(tick.box()).z, eye_height};
    player.water_level = 0;
    for (std::size_t i = 0; i < heights.size(); ++i) {
        Reading& reading = readings_[i];
        const glm::vec3 point = player.origin + (heights[i] - origin_height) * upward;
        const glm::vec3 way = point - reading.point;
        if (!reading.taken || glm::dot(way, way) > slack_ * slack_) {
            reading = {true, tick.tracer.liquid(point), point};
        }
        if (reading.liquid == Contents::empty) {
            break;
        }
        ++player.water_level;
    }
    player.memory.liquid = readings_.front().liquid;
}

float swim_accelerate(Tick& tick, glm::vec3 wished, float share, float rest_speed) {
    glm::vec3& velocity = tick.player.velocity;
    const Wish wish = wish_for(with_current(tick, wished), tick.settings.ground.max_speed);
    const float target = 0.8F * wish.speed;
    velocity *= std::max(0.0F, 1.0F - tick.dt * tick.forces.friction * share);
    velocity = glm::length(velocity) < rest_speed ? zero_vector : velocity;
    // The limit is on the total speed, so strafing gains nothing in water.
    const float room = target - glm::length(velocity);
    if (target >= min_swim_wish && room > 0.0F) {
        velocity +=
            wish.direction * std::min(room, tick.forces.accelerate * share * target * tick.dt);
    }
    return target;
}

glm::vec3 direction_to_bank(const Tick& tick) {
    const Player& player = tick.player;
    const glm::vec3 heading = yaw_axes(tick.yaw).forward;
    const bool is_able = player.water_level == swimming_level && player.velocity.z >= -180.0F &&
                         glm::dot(player.velocity, heading) >= 0.0F;
    return is_able ? bank_reach(tick, 24.0F) * heading : zero_vector;
}

void start_water_jump(Tick& tick, detail::HalfLifeMemory& memory, glm::vec3 bank, float speed) {
    tick.player.velocity.z = speed;
    memory.water_jump = 2000.0F;
    memory.ledge_push = -50.0F * bank;
}

void continue_water_jump(Tick& tick, detail::HalfLifeMemory& memory, const ContactRules& rules) {
    Player& player = tick.player;
    player.velocity = horizontal(memory.ledge_push) + player.velocity.z * upward;
    slide_player(tick, rules);
    const float left = memory.water_jump - 1000.0F * tick.dt;
    memory.water_jump = player.water_level > 0 ? std::max(0.0F, left) : 0.0F;
}

glm::vec3 ladder_velocity(const Command& command, glm::vec3 normal, float speed,
                          bool can_walk_off) {
    const KeySpeeds keys{speed * glm::sign(command.forward), speed * glm::sign(command.side)};
    const glm::vec3 wished = keys.along(view_axes(command.pitch, command.yaw));
    const float away = glm::dot(wished, normal);
    const glm::vec3 rise = glm::cross(normal, unit(glm::cross(upward, normal)));
    const glm::vec3 velocity = wished - away * normal - away * rise;
    constexpr float walk_off_speed = 200.0F;
    return can_walk_off && away > 0.0F ? velocity + walk_off_speed * normal : velocity;
}

bool has_solid_underfoot(const Tick& tick) {
    return tick.tracer.contents(tick.player.origin - (origin_height + 1.0F) * upward) ==
           Contents::solid;
}

void slide_on_ladder(Tick& tick, const ContactRules& rules) {
    const Move move = Slider{tick, rules, true}(tick.player.origin);
    tick.player.origin = move.origin;
    tick.player.velocity = move.velocity;
}

}  // namespace strafelab
