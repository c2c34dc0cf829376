#include "movement/rules/posture.hpp"

#include "collision/free_spot.hpp"

#include <algorithm>
#include <array>

namespace strafelab {
namespace {

glm::vec3 floor_underfoot(const Tick& tick) {
    const glm::vec3 found_this_tick = tick.player.memory.floor;
    return found_this_tick != zero_vector ? found_this_tick : tick.last_floor;
}

}  // namespace

bool has_footing(const Tick& tick) {
    return tick.player.on_ground ||
           (tick.settings.jump.trimp > 0.0F && tick.can_stand_on(tick.last_floor) &&
            tick.last_floor.z < 1.0F);
}

void take_off(Tick& tick, float speed) {
    Player& player = tick.player;
    const Settings::Jump& jump = tick.settings.jump;
    const glm::vec3 floor = floor_underfoot(tick);
    if (jump.trimp > 0.0F && tick.can_stand_on(floor)) {
        const float climb = std::max(0.0F, -glm::dot(horizontal(floor), player.velocity) / floor.z);
        speed = std::max(speed, jump.speed + jump.trimp * climb);
        if (!player.on_ground) {
            speed = std::max(speed, player.velocity.z);  // A jump never brakes a ramp slide.
        }
    }
    player.velocity.z = speed;
    player.on_ground = false;
    player.memory.jump_armed = false;
    player.memory.floor = zero_vector;
    tick.events.jumped = true;
}

void set_posture(Tick& tick, bool wants_crouch) {
    Player& player = tick.player;
    if (wants_crouch == player.crouched) {
        return;
    }
    tick.box_max = Float4{player_box(tick.settings, wants_crouch).max};
    if (wants_crouch || tick.is_free(player.origin)) {
        player.crouched = wants_crouch;
    } else {
        tick.box_max = Float4{player_box(tick.settings, true).max};
    }
}

void set_posture_in_air(Tick& tick, bool wants_crouch) {
    Player& player = tick.player;
    if (wants_crouch == player.crouched) {
        return;
    }
    const glm::vec3 start = player.origin;
    const float depth =
        player_box(tick.settings, false).max.z - player_box(tick.settings, true).max.z;
    if (wants_crouch) {
        set_posture(tick, true);
    }
    const Hit feet = tick.sweep_up(start, wants_crouch ? depth : -depth);
    player.origin = feet.starts_solid ? start : feet.end;
    set_posture(tick, wants_crouch);
    player.origin = player.crouched == wants_crouch ? player.origin : start;
}

float eye_above_feet(const Tick& tick) {
    const Settings::Body& body = tick.settings.body;
    return tick.player.crouched ? body.crouch_eye_height : body.eye_height;
}

bool nudge_free(Tick& tick, NudgeOrder order) {
    constexpr std::array offsets{0.0F, -0.125F, 0.125F};
    for (const float z : offsets) {
        for (const float slow : offsets) {
            for (const float fast : offsets) {
                const glm::vec3 offset = order == NudgeOrder::x_fastest ? glm::vec3{fast, slow, z}
                                                                        : glm::vec3{slow, fast, z};
                if (tick.is_free(tick.player.origin + offset)) {
                    tick.player.origin += offset;
                    return true;
                }
            }
        }
    }
    return false;
}

[[gnu::cold, gnu::noinline]] void escape_solid(Tick& tick, BuriedStart start) {
    using detail::StuckState;
    constexpr float reach = 128.0F;
    Player& player = tick.player;
    const bool has_been_free = tick.last_stuck != StuckState::never_free;
    std::optional<glm::vec3> spot;
    if (has_been_free) {
        // A squeezed player whom the solid now encloses must not come out on its far side.
        spot = nearest_way_out(tick.collider, player.origin, tick.box(),
                               tick.last_stuck == StuckState::free ? reach : 0.0F);
    } else if (start == BuriedStart::is_freed) {
        spot = nearest_free_spot(tick.collider, player.origin, tick.box(), reach);
    }
    if (spot) {
        player.origin = *spot;
    } else {
        player.memory.stuck = has_been_free ? StuckState::squeezed : StuckState::never_free;
        tick.events.squeezed = has_been_free;
    }
}

}  // namespace strafelab
