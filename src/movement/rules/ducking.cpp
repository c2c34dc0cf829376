#include "movement/rules/ducking.hpp"

#include <algorithm>
#include <utility>

namespace strafelab {
namespace {

using detail::DuckMemory;

/// Milliseconds. No change of posture takes longer.
constexpr float longest_shift = 1000.0F;

/// Units by which crouching shortens the box.
float duck_depth(const Settings& settings) {
    return std::max(0.0F, settings.body.height - settings.body.crouch_height);
}

bool has_lasted(const DuckMemory& duck, float seconds) {
    constexpr float rounding = 0.001F;
    return duck.clock >= 1000.0F * seconds - rounding;
}

float progress_of(const DuckMemory& duck, float seconds) {
    return duck.clock / std::max(1000.0F * seconds, 1.0F);
}

float eased(float progress) {
    const float x = std::clamp(progress, 0.0F, 1.0F);
    return x * x * (3.0F - 2.0F * x);
}

void end_shift(Tick& tick, DuckMemory& duck, bool crouched) {
    tick.player.crouched = crouched;
    tick.box_max = Float4{player_box(tick.settings, crouched).max};
    duck.shifting = false;
    duck.dip = crouched ? 1.0F : 0.0F;
}

/// Runs the clock, and returns whether the key was held in the last tick.
bool note_key(const Tick& tick, DuckMemory& duck) {
    duck.clock = std::min(duck.clock + 1000.0F * tick.dt, longest_shift);
    return std::exchange(duck.key_held, tick.command.crouch);
}

/// With the key held. In the air the feet rise by `lift`.
bool sink(Tick& tick, DuckMemory& duck, bool is_fresh, float lift) {
    Player& player = tick.player;
    if (player.crouched || !(is_fresh || duck.shifting)) {
        return false;
    }
    duck.shifting = true;
    duck.clock = is_fresh ? 0.0F : duck.clock;
    const float seconds = tick.settings.duck.down_time;
    if (player.on_ground && !has_lasted(duck, seconds)) {
        duck.dip = eased(progress_of(duck, seconds));
        return false;
    }
    end_shift(tick, duck, true);
    // Only rounding can put the head in a ceiling.
    const glm::vec3 lifted = player.origin + lift * upward;
    player.origin = !player.on_ground && tick.is_free(lifted) ? lifted : player.origin;
    return true;
}

bool can_stand(const Tick& tick, glm::vec3 from, glm::vec3 to) {
    const Float4 head{player_box(tick.settings, false).max};
    const Hit hit =
        tick.tracer.sweep({Float4{from}, Float4{to}, tick.box_min, head}, Blockers::all);
    return !hit.starts_solid && hit.fraction == 1.0F;
}

}  // namespace

void set_ducked(detail::GameMemory& game) {
    std::visit(
        []<class Memory>([[maybe_unused]] Memory& memory) {
            if constexpr (std::is_base_of_v<detail::HalfLifeMemory, Memory>) {
                memory.duck = {.key_held = true, .dip = 1.0F};
            }
        },
        game);
}

std::optional<float> eased_dip(const Player& player, const Settings::Body& body) {
    return std::visit(
        [&]<class Memory>([[maybe_unused]] const Memory& memory) -> std::optional<float> {
            if constexpr (std::is_base_of_v<detail::HalfLifeMemory, Memory>) {
                return memory.duck.dip * (body.eye_height - body.crouch_eye_height);
            } else {
                return std::nullopt;
            }
        },
        player.memory.game);
}

bool duck_about_middle(Tick& tick, DuckMemory& duck) {
    Player& player = tick.player;
    const bool was_held = note_key(tick, duck);
    const float half = 0.5F * duck_depth(tick.settings);
    if (tick.command.crouch) {
        return sink(tick, duck, !was_held, half) && player.on_ground;
    }
    if (!player.crouched && !duck.shifting) {
        return false;
    }
    // The game lifts a player on the ground even if the box never shrank: the double duck.
    const float rise = (player.on_ground ? half : 0.0F) - (player.crouched ? half : 0.0F);
    const glm::vec3 spot = player.origin + rise * upward;
    if (!can_stand(tick, spot, spot)) {
        return false;
    }
    player.origin = spot;
    end_shift(tick, duck, false);
    return true;
}

bool duck_below_head(Tick& tick, DuckMemory& duck, float lift_share) {
    Player& player = tick.player;
    const Settings::Duck& times = tick.settings.duck;
    const bool was_held = note_key(tick, duck);
    const float depth = lift_share * duck_depth(tick.settings);
    if (tick.command.crouch) {
        return sink(tick, duck, !was_held, depth);
    }
    if (!player.crouched && !duck.shifting) {
        return false;
    }
    if (was_held) {
        // The eye turns back from where it is.
        const float risen = player.crouched ? 0.0F : 1.0F - progress_of(duck, times.down_time);
        duck.clock = 1000.0F * times.up_time * risen;
    }
    const glm::vec3 spot = player.on_ground ? player.origin : player.origin - depth * upward;
    if (!can_stand(tick, player.origin, spot)) {
        if (std::exchange(duck.clock, 0.0F) != 0.0F) {
            end_shift(tick, duck, true);
        }
        return false;
    }
    if (player.on_ground && !has_lasted(duck, times.up_time)) {
        duck.shifting = true;
        duck.dip = eased(1.0F - progress_of(duck, times.up_time));
        return false;
    }
    player.origin = spot;
    end_shift(tick, duck, false);
    return true;
}

}  // namespace strafelab
