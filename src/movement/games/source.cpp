// The Source SDK's base movement: Half-Life's, keeping to the floor and remembering the ground.
// Counter-Strike: Source plays the same tick, with the differences that `Rules` lists.

#include "base/box.hpp"
#include "movement/games/games.hpp"
#include "movement/rules/ducking.hpp"
#include "movement/rules/half_steps.hpp"
#include "movement/rules/posture.hpp"
#include "movement/rules/strides.hpp"
#include "movement/rules/water.hpp"

#include <utility>

namespace strafelab {
namespace source {
namespace {

using Memory = detail::SourceMemory;

/// The defaults are the SDK's.
struct Rules {
    ContactRules slide{.crease_from_last_clip = true,
                       .crawl = 0.0F,
                       .clips_twice = true,
                       .unit_crease = true,
                       .stalls = true};
    float duck_lift = 1.0F;      ///< The share of a crouch by which the feet rise in the air.
    bool slows_at_once = false;  ///< Crouching slows from the key's press, and in the air too.
    bool tires = false;          ///< Jumps are subject to `sv_bunnycap` and `sv_stamina`.
    /// A ladder is held from farther away and through clip, and a climber hardly drifts sideways.
    bool steady_ladders = false;
};

/// Rising faster than this, in units/s, a player is off the ground.
constexpr float lift_off_speed = 140.0F;

float step_reach(const Tick& tick) {
    return tick.settings.ground.step_height + rules_of(Margin::source).gap;
}

/// The share of the keys' strength that works off the ground.
float control_of(const Tick& tick) {
    return tick.own<Memory>().dead_strafe ? tick.settings.air.dead_strafe : 1.0F;
}

/// A box with one side against a steep slope may still have a quarter over a floor.
Hit find_floor(const Tick& tick) {
    const Hit& below = tick.test_below(ground_reach);
    if (is_floor(below.normal) || below.fraction == 1.0F) {
        return below;
    }
    const Box box = tick.box();
    const Float4 from{tick.player.origin};
    const Float4 to{tick.player.origin - ground_reach * upward};
    for (const glm::vec3 corner : {glm::vec3{0, 0, 0}, {1, 1, 0}, {0, 1, 0}, {1, 0, 0}}) {
        const glm::vec3 shift = corner * tick.half_width();
        const Hit hit = tick.tracer.sweep(
            {from, to, Float4{box.min + shift}, Float4{box.max.z * upward + shift}}, Blockers::all);
        if (is_floor(hit.normal)) {
            return hit;
        }
    }
    return below;
}

void test_ground(Tick& tick, WaterLevelCache& water_cache) {
    Player& player = tick.player;
    Memory& memory = tick.own<Memory>();
    water_cache.measure(tick, eye_above_feet(tick, memory.duck));
    memory.knows_ground = true;
    memory.dead_strafe = player.on_ground = false;
    if (tick.lifts_off(player.memory.ladder.held != zero_vector ? 0.0F : lift_off_speed)) {
        return;
    }
    const Hit floor = find_floor(tick);
    player.on_ground = is_floor(floor.normal);
    if (player.on_ground) {
        player.velocity.z = memory.water_jump = 0.0F;
        tick.stand_on(floor);
    }
    memory.dead_strafe = player.velocity.z > 0.0F;
}

Hit probe_ladder(const Tick& tick, const Rules& rules, glm::vec3 way, bool is_holding) {
    const Float4 from{tick.player.origin};
    const Float4 to = from + Float4{(rules.steady_ladders && is_holding ? 10.0F : 2.0F) * way};
    const Hit hit = tick.tracer.sweep({from, to, tick.box_min, tick.box_max}, Blockers::all);
    return rules.steady_ladders && hit.contents == Contents::clip && !hit.surface.ladder
               ? tick.tracer.sweep({from, to, tick.box_min, tick.box_max}, Blockers::visible)
               : hit;
}

/// The part of a climb's sideways speed that Counter-Strike takes away from one who faces the
/// ladder.
glm::vec3 ladder_drift(const Command& command, glm::vec3 normal, float speed) {
    const KeySpeeds keys{speed * glm::sign(command.forward), speed * glm::sign(command.side)};
    const glm::vec3 wished = keys.along(view_axes(command.pitch, command.yaw));
    const glm::vec3 across = unit(glm::cross(upward, normal));
    const float sideways = glm::dot(wished, across);
    return std::abs(sideways) < -glm::dot(wished, normal) ? 0.8F * sideways * across : zero_vector;
}

/// Returns whether the player is on a ladder, and stays on it.
bool climb(Tick& tick, const Rules& rules, const KeySpeeds& keys) {
    const Settings::Ladder& rule = tick.settings.ladder;
    Player& player = tick.player;
    const glm::vec3 held = std::exchange(player.memory.ladder.held, zero_vector);
    if (!tick.tracer.may_have_ladder() || !tick.may_climb()) {
        return false;
    }
    const glm::vec3 way =
        held != zero_vector ? -held : unit(keys.along(view_axes(tick.command.pitch, tick.yaw)));
    const Hit hit = probe_ladder(tick, rules, way, held != zero_vector);
    if (!tick.report_ladder(hit)) {
        return false;
    }
    if (tick.command.jump) {
        player.velocity = rule.jump_speed * hit.normal;
        return false;
    }
    const float speed =
        rule.speed * (rules.slows_at_once && tick.command.crouch ? tick.settings.duck.scale : 1.0F);
    player.velocity = ladder_velocity(tick.command, hit.normal, speed,
                                      player.on_ground || has_solid_underfoot(tick));
    if (rules.steady_ladders) {
        player.velocity -= ladder_drift(tick.command, hit.normal, speed);
    }
    player.memory.ladder.held = hit.normal;
    tick.own<Memory>().knows_ground = false;
    slide_on_ladder(tick, rules.slide);
    return true;
}

/// A plain jump adds to a speed that gravity has already lowered, so one from a crouch is higher.
void jump(Tick& tick, const Rules& rules) {
    const Player& player = tick.player;
    const detail::DuckMemory& duck = tick.own<Memory>().duck;
    if (player.crouched && duck.shifting) {
        return;
    }
    if (rules.tires) {
        apply_bunny_cap(tick);
    }
    take_off(tick, (player.crouched || duck.shifting ? 0.0F : player.velocity.z) +
                       tick.settings.jump.speed);
    if (rules.tires) {
        spend_stamina(tick);
    }
    try_long_jump(tick, duck);
    apply_half_gravity(tick);
}

/// The share of their speed that a tired player keeps in a tick on the ground. It does not depend
/// on the tick rate.
float tired_share(const Tick& tick) {
    constexpr double brakings_per_second = 70.0;
    const Player& player = tick.player;
    return player.memory.fatigue > 0.0F && player.on_ground
               ? static_cast<float>(
                     power(double{strength_of(player)}, brakings_per_second * double{tick.dt}))
               : 1.0F;
}

void stay_on_ground(Tick& tick) {
    glm::vec3& origin = tick.player.origin;
    const Hit floor = tick.sweep(tick.sweep_up(origin, 2.0F).end,
                                 origin - tick.settings.ground.step_height * upward);
    const float rise = floor.end.z - origin.z;
    if (!floor.starts_solid && floor.fraction > 0.0F && is_floor(floor.normal) &&
        std::abs(rise) > 1.0F / 64.0F) {
        origin = floor.end;
        tick.events.step_height += floor.normal.z == 1.0F ? rise : 0.0F;
    }
}

void walk_or_fall(Tick& tick, const Rules& rules, const KeySpeeds& keys,
                  WaterLevelCache& water_cache) {
    Player& player = tick.player;
    if (tick.command.jump && player.memory.jump_armed && has_footing(tick)) {
        jump(tick, rules);
    }
    if (tick.on_slick_floor() && player.memory.floor == zero_vector) {
        player.memory.floor = tick.last_floor;
    }
    run_or_strafe(tick, keys, false, control_of(tick), tired_share(tick));
    if (!player.on_ground) {
        slide_player(tick, rules.slide);
    } else if (walk_on(tick, rules.slide, step_reach(tick))) {
        stay_on_ground(tick);
    }
    test_ground(tick, water_cache);
    finish_fall(tick);
}

void look_for_bank(Tick& tick) {
    const glm::vec3 way = direction_to_bank(tick);
    if (way == zero_vector) {
        return;
    }
    Memory& memory = tick.own<Memory>();
    const auto probe = [&](float height) {
        return tick.sweep_by(tick.player.origin + height * upward, Float4{way});
    };
    const Hit low = probe(0.5F * extent(tick.box()).z);
    const Hit high = low.fraction < 1.0F ? probe(eye_above_feet(tick, memory.duck) + 8.0F) : low;
    if (low.fraction < 1.0F && high.fraction == 1.0F &&
        is_floor(tick.sweep_up(high.end, -1024.0F).normal)) {
        start_water_jump(tick, memory, low.normal, 256.0F);
    }
}

void swim(Tick& tick, const Rules& rules, KeySpeeds keys, WaterLevelCache& water_cache) {
    Player& player = tick.player;
    look_for_bank(tick);
    if (tick.command.jump && !tick.own<Memory>().water_jumping()) {
        player.on_ground = false;
        player.velocity.z = swim_stroke(player.memory.liquid == Contents::water ? Contents::water
                                                                                : Contents::slime);
    }
    const Axes view = view_axes(tick.command.pitch, tick.yaw);
    const float most = tick.settings.ground.max_speed;
    keys.up =
        tick.command.jump ? most : std::clamp(2.0F * keys.forward * view.forward.z, 0.0F, most);
    swim_accelerate(tick, keys.swimming(view), control_of(tick), 0.1F);
    if (tick.sweep_by(player.origin, Float4{tick.dt * player.velocity}).fraction == 1.0F) {
        swim_onward(tick, Slider{tick, rules.slide});
    } else if (player.on_ground) {
        slide_or_step(tick, step_reach(tick), Slider{tick, rules.slide});
    } else {
        slide_player(tick, rules.slide);
    }
    test_ground(tick, water_cache);
}

void play(Tick& tick, const Rules& rules) {
    Player& player = tick.player;
    Memory& memory = tick.own<Memory>();
    WaterLevelCache water_cache{1.0F};
    ensure_free(tick);
    if (!memory.knows_ground) {
        test_ground(tick, water_cache);
    }
    // Only a push between two ticks can be this fast. The game's limit is 250, but `Player`
    // promises `launch_speed`.
    player.on_ground = player.on_ground && player.velocity.z <= launch_speed;
    const bool is_slowed = rules.slows_at_once
                               ? player.crouched || tick.command.crouch || memory.duck.shifting
                               : player.crouched && player.on_ground;
    const KeySpeeds keys = capped_keys(tick, is_slowed ? tick.settings.duck.scale : 1.0F);
    if (duck_below_head(tick, memory.duck, rules.duck_lift)) {
        test_ground(tick, water_cache);
    }
    if (!climb(tick, rules, keys)) {
        water_cache.measure(tick, eye_above_feet(tick, memory.duck));
        if (!is_swimming(player)) {
            apply_half_gravity(tick);
        }
        if (memory.water_jumping()) {
            continue_water_jump(tick, memory, rules.slide);
        } else if (is_swimming(player)) {
            swim(tick, rules, keys, water_cache);
        } else {
            walk_or_fall(tick, rules, keys, water_cache);
        }
    }
    note_jump_key(tick);
}

void play_counter_strike(Tick& tick) {
    Rules rules{.duck_lift = 0.5F, .slows_at_once = true, .tires = true, .steady_ladders = true};
    rules.slide.ramp_fix = tick.settings.variants.ramp_fix;
    recover_stamina(tick);
    play(tick, rules);
}

constexpr GameRow row(std::string_view name, void (*play_tick)(Tick&), RuleSet more) {
    return {
        .name = name,
        .play = play_tick,
        .fresh_memory = ducking_memory<Memory>,
        .margin = Margin::source,
        .rules = rule::friction | rule::crouching | rule::air_rate | rule::air_cap |
                 rule::slow_duck | rule::slow_rise | rule::ladder_jump | rule::dead_strafe |
                 rule::ground_velocity | more,
        .ground_reach = ground_reach,
        .reach_below = 19.0F,
        .starts_on_floor = true,
        .has_own_ladders = true,
        .solid_ladders = true,
    };
}

}  // namespace
}  // namespace source

constinit const GameRow source_row = source::row(
    "source", [](Tick& tick) { source::play(tick, {}); }, 0);

constinit const GameRow css_row = source::row("css", source::play_counter_strike,
                                              rule::bunny_cap | rule::stamina | rule::ramp_fix);

}  // namespace strafelab
