#include "tools/teach/coach.hpp"

#include "base/maths.hpp"
#include "tools/measure/trials.hpp"
#include "tools/teach/strafing.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace strafelab {
namespace {

/// A gain below this, in units/s, is not worth any advice.
constexpr float least_gain = 3.0F;

struct Alternative {
    std::string doing;
    float gain = 0.0F;
};

/// Replays a jump with one thing changed at a time, and keeps the best change.
class JumpReplay {
public:
    JumpReplay(const Jump& jump, const Technique& technique, const Settings& settings)
        : jump_(jump), technique_(technique), settings_(settings),
          as_played_(flown(jump.velocity, [](Command&, std::size_t, const Player&) {})) {}

    void try_take_offs(Focus focus);
    void try_keys();
    void try_mouse();
    void try_strafing_afresh();

    [[nodiscard]] const Alternative& best() const { return best_; }

private:
    /// The speed on landing. `change` gets each command, its index and the player before it.
    template <class Change>
    [[nodiscard]] float flown(glm::vec3 velocity, Change change) const {
        Player player = standing_player(settings_);
        player.velocity = velocity;
        for (std::size_t tick = 0; tick < jump_.commands.size(); ++tick) {
            Command command = jump_.commands[tick];
            change(command, tick, player);
            command.jump = tick == 0;
            step(player, command, settings_, tick == 0 ? open_floor() : open_air_);
        }
        return horizontal_length(player.velocity);
    }

    void consider(std::string_view doing, float landing_speed) {
        if (landing_speed - as_played_ > best_.gain) {
            best_ = {std::string{doing}, landing_speed - as_played_};
        }
    }

    template <class Change>
    void try_hands(std::string_view doing, Change change) {
        consider(doing, flown(jump_.velocity, [&](Command& command, std::size_t tick,
                                                  const Player&) { change(command, tick); }));
    }

    void try_speed(std::string_view doing, float speed);
    void try_prompt_hop(int lost_ticks);
    [[nodiscard]] float circle_jump_speed() const;

    /// Degrees to the left by which the view turned on that tick.
    [[nodiscard]] float mouse_at(std::size_t tick) const {
        return tick == 0 ? 0.0F
                         : shortest_turn(jump_.commands[tick - 1].yaw, jump_.commands[tick].yaw);
    }

    const Jump& jump_;
    const Technique& technique_;
    const Settings& settings_;
    World open_air_;
    float as_played_;
    Alternative best_;
};

void JumpReplay::try_speed(std::string_view doing, float speed) {
    const glm::vec3 way = jump_.take_off_speed() > 1.0F
                              ? unit(jump_.velocity)
                              : yaw_axes(jump_.commands.front().yaw).forward;
    if (speed > jump_.take_off_speed() + 1.0F) {
        consider(doing, flown(speed * way, [](Command&, std::size_t, const Player&) {}));
    }
}

float JumpReplay::circle_jump_speed() const {
    constexpr float seconds = 0.45F;
    Player player = standing_player(settings_);
    player.velocity.x = technique_.top_speed;
    Command command{.forward = 1.0F, .side = -1.0F};
    for (auto ticks = static_cast<int>(seconds / technique_.tick_seconds); ticks > 0; --ticks) {
        command.yaw += calm_turn_rate * technique_.tick_seconds;
        step(player, command, settings_, open_floor());
    }
    return horizontal_length(player.velocity);
}

/// Not every model allows a jump on the tick after a landing.
void JumpReplay::try_prompt_hop(int lost_ticks) {
    Player player = jump_.last_landing;
    player.origin = standing_player(settings_).origin;
    for (int sooner = lost_ticks; sooner > 0; --sooner) {
        const float speed = horizontal_length(player.velocity);
        player.memory.jump_armed = true;
        if (step(player, {.jump = true}, settings_, open_floor()).jumped) {
            try_speed(fmt::format("Jumping {} tick{} sooner", sooner, sooner > 1 ? "s" : ""),
                      speed);
            return;
        }
    }
}

void JumpReplay::try_take_offs(Focus focus) {
    if (jump_.lost_ticks > 0) {
        try_prompt_hop(jump_.lost_ticks.value_or(0));
    } else if (jump_.take_off_speed() < 0.9F * technique_.top_speed) {
        try_speed("A run-up to full speed", technique_.top_speed);
    } else if (!jump_.lost_ticks && focus == Focus::whole) {
        try_speed("Holding [+forward] and [+moveleft] and turning left before take-off",
                  circle_jump_speed());
    }
}

void JumpReplay::try_keys() {
    if (technique_.air.keys.forward != 0) {
        try_hands("Keeping [+forward] held",
                  [](Command& command, std::size_t) { command.forward = 1.0F; });
    } else {
        try_hands("Letting go of [+forward] in the air",
                  [](Command& command, std::size_t) { command.forward = 0.0F; });
    }
    // A mouse does not report on every tick, so a key stays down until the turn is reversed.
    float side = jump_.commands.front().side;
    try_hands("Holding the key of the side that you turn to",
              [&](Command& command, std::size_t tick) {
                  side = mouse_at(tick) == 0.0F ? side : -glm::sign(mouse_at(tick));
                  command.side = side;
              });
}

void JumpReplay::try_mouse() {
    for (const auto& [factor, pace] : {std::pair{0.5F, "half as fast"},
                                       {0.75F, "a little more slowly"},
                                       {1.4F, "a little faster"},
                                       {2.0F, "twice as fast"},
                                       {3.0F, "three times as fast"}}) {
        try_hands(fmt::format("Turning {}", pace), [this, more = factor - 1.0F, ahead = 0.0F](
                                                       Command& command, std::size_t tick) mutable {
            ahead += more * mouse_at(tick);
            command.yaw += ahead;
        });
    }
    // With only a side key held, the velocity follows the view, so only the rate of turning
    // matters.
    if (technique_.air.keys.forward == 0) {
        return;
    }
    for (const float degrees : {-30.0F, -20.0F, -10.0F, -5.0F, 5.0F, 10.0F, 20.0F, 30.0F}) {
        try_hands(fmt::format("Looking {:.0f}° {} into the turn", std::abs(degrees),
                              degrees > 0.0F ? "further" : "less far"),
                  [degrees](Command& command, std::size_t) {
                      command.yaw -= glm::sign(command.side) * degrees;
                  });
    }
}

/// Ideal strafing would nearly always gain most, but is the least specific advice. So it is tried
/// only if no single change helps much.
void JumpReplay::try_strafing_afresh() {
    const int way = jump_.commands.back().side > 0.0F ? -1 : 1;
    float yaw = ideal_strafe(technique_.air, way, jump_.velocity, settings_).yaw;
    const float speed =
        flown(jump_.velocity, [&](Command& command, std::size_t, const Player& player) {
            command = ideal_strafe(technique_.air, way, player.velocity, settings_);
            yaw = turned_toward(yaw, command.yaw, calm_turn_rate * technique_.tick_seconds);
            command.yaw = yaw;
        });
    if (speed - as_played_ > 4.0F * best_.gain) {
        const std::string_view key = way > 0 ? "[+moveleft]" : "[+moveright]";
        consider(fmt::format("Holding {} and turning {} steadily",
                             technique_.air.keys.forward != 0
                                 ? fmt::format("[+forward] with {}", key)
                                 : fmt::format("{} alone", key),
                             way > 0 ? "left" : "right"),
                 speed);
    }
}

}  // namespace

std::string advice_on(const Jump& jump, const Technique& technique, const Settings& settings,
                      Focus focus) {
    if (jump.was_thrown || jump.commands.empty()) {
        return "A blast or a jump pad threw you, so there is no advice for this jump.";
    }
    JumpReplay retrial{jump, technique, settings};
    retrial.try_take_offs(focus);
    retrial.try_keys();
    retrial.try_mouse();
    retrial.try_strafing_afresh();
    const Alternative best = jump.wall_loss > retrial.best().gain
                                 ? Alternative{"Missing the wall", jump.wall_loss}
                                 : retrial.best();
    if (best.gain < least_gain) {
        return gains_in_air(technique) ? "Well done: no other keys or turn would have gained more."
                                       : "This tuning gains no speed in the air.";
    }
    return fmt::format("{} would have gained {:.0f} more.", best.doing, best.gain);
}

}  // namespace strafelab
