// Half-Life: QuakeWorld with ducking, ladders, gravity in two halves and a cap on bunny hopping.

#include "base/box.hpp"
#include "movement/games/games.hpp"
#include "movement/rules/ducking.hpp"
#include "movement/rules/half_steps.hpp"
#include "movement/rules/posture.hpp"
#include "movement/rules/strides.hpp"
#include "movement/rules/water.hpp"

namespace strafelab {
namespace halflife {
namespace {

using Memory = detail::HalfLifeMemory;

constexpr ContactRules slide_rules{
    .crease_from_last_clip = true, .start_solid_traps = true, .stalls = true};

float half_height(const Tick& tick) {
    return 0.5F * extent(tick.box()).z;
}

glm::vec3 middle_of(const Tick& tick) {
    return tick.player.origin + centre(tick.box());
}

void test_ground(Tick& tick) {
    Player& player = tick.player;
    WaterLevelCache{0.0F}.measure(tick, eye_above_feet(tick, tick.own<Memory>().duck));
    player.on_ground = false;
    if (tick.lifts_off(launch_speed)) {
        return;
    }
    const Hit& below = tick.test_below(ground_reach);
    if (is_floor(below.normal)) {
        player.on_ground = true;
        player.origin = is_swimming(player) ? player.origin : end_of(below, player.origin);
        tick.own<Memory>().water_jump = 0.0F;
        tick.stand_on(below);
    }
}

/// A ladder that the box is inside of or, for one that is a wall, right in front of.
struct Ladder {
    const LadderVolume* volume = nullptr;
    glm::vec3 wall{0.0F};
};

std::optional<Ladder> find_ladder(const Tick& tick) {
    const glm::vec3 origin = tick.player.origin;
    if (!tick.may_climb()) {
        return std::nullopt;
    }
    for (const LadderVolume* volume : tick.environment.ladder_volumes) {
        if (volume->shape.sweep({origin, origin, tick.box(), Blockers::all, Margin::quake})
                .starts_solid) {
            return Ladder{volume};
        }
    }
    if (tick.tracer.may_have_ladder()) {
        for (const glm::vec3 way : {glm::vec3{2, 0, 0}, {-2, 0, 0}, {0, 2, 0}, {0, -2, 0}}) {
            const Hit hit = tick.sweep(origin, origin + way);
            if (std::abs(hit.normal.z) < floor_limit && tick.report_ladder(hit)) {
                return Ladder{.wall = hit.normal};
            }
        }
    }
    return std::nullopt;
}

/// Returns false if the player jumps off.
bool climb(Tick& tick, const Ladder& ladder) {
    const Settings& settings = tick.settings;
    Player& player = tick.player;
    const glm::vec3 normal =
        ladder.volume == nullptr
            ? ladder.wall
            : ladder.volume->shape
                  .sweep({middle_of(tick), ladder.volume->centre, {}, Blockers::all, Margin::quake})
                  .normal;
    if (normal != zero_vector && tick.command.jump) {
        player.velocity = settings.ladder.jump_speed * normal;
        return false;
    }
    if (normal != zero_vector) {
        const float speed = std::min(settings.ladder.speed, settings.ground.max_speed) *
                            (player.crouched ? settings.duck.scale : 1.0F);
        player.velocity = ladder_velocity(tick.command, normal, speed, has_solid_underfoot(tick));
    }
    slide_on_ladder(tick, slide_rules);
    player.memory.floor = zero_vector;
    return true;
}

void jump(Tick& tick) {
    apply_bunny_cap(tick);
    take_off(tick, tick.settings.jump.speed);
    spend_stamina(tick);
    try_long_jump(tick, tick.own<Memory>().duck);
    apply_half_gravity(tick);
}

bool is_at_ledge(const Tick& tick) {
    const float speed = horizontal_length(tick.player.velocity);
    return tick.player.on_ground && speed > 0.0F &&
           is_past_ledge(tick,
                         feet_ahead(tick, speed) + (origin_height - half_height(tick)) * upward);
}

void walk_or_fall(Tick& tick, const KeySpeeds& keys, bool may_jump) {
    Player& player = tick.player;
    if (may_jump && tick.command.jump && player.memory.jump_armed && has_footing(tick)) {
        jump(tick);
    }
    run_or_strafe(tick, keys, is_at_ledge(tick), 1.0F, strength_of(player));
    if (player.on_ground) {
        walk_on(tick, slide_rules, tick.settings.ground.step_height);
    } else {
        slide_player(tick, slide_rules);
    }
    test_ground(tick);
    finish_fall(tick);
}

void look_for_bank(Tick& tick) {
    const glm::vec3 way = direction_to_bank(tick);
    if (way == zero_vector) {
        return;
    }
    const auto probe = [&](float above_middle) {
        const glm::vec3 from = middle_of(tick) + above_middle * upward;
        return tick.sweep_point(from, from + way, Blockers::solid);
    };
    const Hit low = probe(8.0F);
    if (low.fraction < 1.0F && std::abs(low.normal.z) < 0.1F &&
        probe(half_height(tick)).fraction == 1.0F) {
        start_water_jump(tick, tick.own<Memory>(), low.normal, 225.0F);
    }
}

void swim(Tick& tick, const KeySpeeds& keys) {
    Player& player = tick.player;
    Memory& memory = tick.own<Memory>();
    look_for_bank(tick);
    if (tick.command.jump && memory.water_jumping()) {
        memory.water_jump -= 1000.0F * tick.dt;
    } else if (tick.command.jump) {
        player.on_ground = false;
        player.velocity.z = swim_stroke(player.memory.liquid);
    }
    const Axes view = view_axes(tick.command.pitch, tick.yaw);
    if (swim_accelerate(tick, keys.swimming(view), 1.0F, 0.0F) >= min_swim_wish) {
        swim_onward(tick, Slider{tick, slide_rules});
    }
    test_ground(tick);
}

/// `Player` promises that an upward push of more than `launch_speed` leaves the ground. The game's
/// ground test would catch a player who slows to that speed within its reach, so such a player is
/// first lifted out of reach.
void lift_if_pushed(Tick& tick) {
    Player& player = tick.player;
    const float rise = player.velocity.z;
    if (player.on_ground && rise > launch_speed && tick.last_floor != zero_vector &&
        rise * rise <= launch_speed * launch_speed + 2.0F * tick.forces.gravity * ground_reach) {
        player.origin = end_of(tick.sweep_up(player.origin, ground_reach), player.origin);
    }
}

void play_part(Tick& tick) {
    const Player& player = tick.player;
    Memory& memory = tick.own<Memory>();
    recover_stamina(tick);
    ensure_free(tick);
    lift_if_pushed(tick);
    test_ground(tick);
    const std::optional<Ladder> ladder = find_ladder(tick);
    const bool is_slowed = player.crouched || (tick.settings.variants.early_duck &&
                                               (tick.command.crouch || memory.duck.shifting));
    const KeySpeeds keys = capped_keys(tick, is_slowed ? tick.settings.duck.scale : 1.0F);
    if (duck_about_middle(tick, memory.duck)) {
        test_ground(tick);
    }
    if (ladder && climb(tick, *ladder)) {
        return;
    }
    if (memory.water_jumping()) {
        continue_water_jump(tick, memory, slide_rules);
    } else if (is_swimming(player)) {
        swim(tick, keys);
    } else {
        apply_half_gravity(tick);
        walk_or_fall(tick, keys, !ladder);
    }
}

void play(Tick& tick) {
    play_in_parts(tick, [&] {
        play_part(tick);
        note_jump_key(tick);
    });
}

}  // namespace
}  // namespace halflife

constinit const GameRow halflife_row{
    .name = "halflife",
    .play = halflife::play,
    .fresh_memory = ducking_memory<halflife::Memory>,
    .margin = Margin::quake,
    .rules = rule::friction | rule::edge_friction | rule::crouching | rule::air_rate |
             rule::air_cap | rule::slow_duck | rule::ladder_jump | rule::bunny_cap | rule::stamina |
             rule::early_duck,
    .ground_reach = ground_reach,
    .reach_below = 2.5F,
    .whole_milliseconds = true,
    .has_own_ladders = true,
};

}  // namespace strafelab
