#include "tools/teach/jump.hpp"

#include "base/maths.hpp"
#include "movement/rules/water.hpp"

#include <algorithm>

namespace strafelab {
namespace {

/// A longer time on the ground counts as a run-up, and ends a chain of hops.
constexpr float longest_hop_pause = 0.5F;
constexpr float seconds_of_commands = 1.5F;
constexpr float least_strafe_gain = 0.01F;  ///< Units/s in a tick. Less is rounding.

}  // namespace

float Jump::take_off_speed() const {
    return horizontal_length(velocity);
}

void JumpTracker::Flight::add(const Player& before, const Player& after, const GameEvents& events) {
    const float speed = horizontal_length(before.velocity);
    const float gain = horizontal_length(after.velocity) - speed;
    ++ticks;
    gaining_ticks += gain > least_strafe_gain ? 1 : 0;
    jump.was_thrown = jump.was_thrown || events.blown || events.pushed;
    if (events.moves.hit_wall) {
        jump.wall_loss += std::max(-gain, 0.0F);
        if (events.moves.impact_speed > jump.wall_impact) {
            jump.wall_impact = events.moves.impact_speed;
            wall_point = after.origin;
            wall_normal = events.moves.wall_normal;
        }
    } else if (std::min(speed, speed + gain) > 1.0F) {
        jump.turn += shortest_turn(yaw_of(before.velocity), yaw_of(after.velocity));
    }
}

/// A strafe begins with the first key, and wherever a key gives way to its opposite.
void JumpTracker::Flight::add_to_strafe(const Command& command, float gain) {
    constexpr std::size_t most_strafes = 64;
    const glm::vec2 held = glm::sign(glm::vec2{command.forward, command.side});
    const bool is_reversed = held.x * keys.x < 0.0F || held.y * keys.y < 0.0F;
    if (jump.strafes.empty() ? held != glm::vec2{0.0F}
                             : is_reversed && jump.strafes.size() < most_strafes) {
        jump.strafes.emplace_back();
        keys = held;
    }
    keys = glm::mix(keys, held, glm::abs(held));
    if (!jump.strafes.empty()) {
        StrafeStats& strafe = jump.strafes.back();
        (gain > 0.0F ? strafe.gain : strafe.loss) += std::abs(gain);
        ++strafe.ticks;
        strafe.gaining_ticks += gain > least_strafe_gain ? 1 : 0;
    }
}

Jump JumpTracker::Flight::landed_as(const Player& player) const {
    Jump whole = jump;
    whole.landing_speed = horizontal_length(player.velocity);
    whole.distance = horizontal_length(player.origin - from);
    whole.sync = static_cast<float>(gaining_ticks) / static_cast<float>(ticks);
    whole.rebound = glm::dot(horizontal(player.origin - wall_point), wall_normal);
    return whole;
}

const Jump* JumpTracker::follow(const Player& before, const Player& after, const Command& command,
                                const GameEvents& events, float tick_seconds) {
    const auto seconds = [tick_seconds](int ticks) {
        return static_cast<float>(ticks) * tick_seconds;
    };
    if (events.placed_facing || is_swimming(after)) {
        *this = {};
        return nullptr;
    }
    // A second jump in the air is part of the first.
    if (events.moves.jumped && !flight_) {
        flight_ = {.jump = {.velocity = horizontal(before.velocity)}, .from = before.origin};
        if (landed_) {
            flight_->jump.lost_ticks = ticks_since_landing_;
            flight_->jump.last_landing = landing_;
            flight_->jump.hops_before = landed_->hops_before + 1;
        }
    }
    if (!flight_) {
        if (landed_ && seconds(++ticks_since_landing_) > longest_hop_pause) {
            landed_.reset();
        }
        return nullptr;
    }
    if (seconds(flight_->ticks) < seconds_of_commands) {
        flight_->jump.commands.push_back(command);
    }
    flight_->add(before, after, events);
    flight_->add_to_strafe(command,
                           horizontal_length(after.velocity) - horizontal_length(before.velocity));
    if (!after.on_ground) {
        return nullptr;
    }
    const Jump& jump = landed_.emplace(flight_->landed_as(after));
    flight_.reset();
    landing_ = after;
    ticks_since_landing_ = 0;
    return &jump;
}

}  // namespace strafelab
