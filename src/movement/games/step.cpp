#include "movement/games/step.hpp"

#include "collision/free_spot.hpp"
#include "movement/games/games.hpp"
#include "movement/rules/ducking.hpp"
#include "movement/rules/ladder.hpp"
#include "movement/rules/tick.hpp"
#include "movement/rules/water.hpp"

#include <algorithm>
#include <cassert>
#include <limits>
#include <new>
#include <optional>
#include <type_traits>
#include <utility>

namespace strafelab {
namespace {

/// Going onto Quake II's grid, or from one game's margin to another's, moves a player less.
constexpr float negligible_displacement = 0.25F;

/// Moves the player to the nearest free spot, crouched if that takes a shorter move than standing.
void fit_player(Player& player, const Settings& settings, const Collider& collider) {
    const auto spot_for = [&](bool crouched) {
        const Box box = player_box(settings, crouched);
        const GameRow& row = row_of(settings.model);
        return row.on_grid || is_in_solid(collider, player.origin, box, row.margin)
                   ? nearest_free_spot(collider, player.origin, box, long_reach)
                   : player.origin;
    };
    const auto distance_to = [&player](const std::optional<glm::vec3>& spot) {
        return spot ? glm::distance(*spot, player.origin) : std::numeric_limits<float>::infinity();
    };
    std::optional<glm::vec3> spot = spot_for(player.crouched);
    if (!player.crouched && row_of(settings.model).has(rule::crouching) &&
        distance_to(spot) > negligible_displacement) {
        const std::optional<glm::vec3> low = spot_for(true);
        if (distance_to(low) + negligible_displacement < distance_to(spot)) {
            spot = low;
            player.crouched = true;
            set_ducked(player.memory.game);
        }
    }
    player.origin = spot.value_or(player.origin);
}

/// Initializes a new player's memory, or switches a player to another model or box.
[[gnu::cold]] void switch_model(Player& player, const Settings& settings,
                                const Collider& collider) {
    const GameRow& row = row_of(settings.model);
    detail::MoveMemory& memory = player.memory;
    if (memory.box_width == 0.0F) {
        const detail::GameMemory fresh = row.fresh_memory(player);
        memory.game = memory.game.index() == fresh.index() ? memory.game : fresh;
        return;
    }
    if (memory.model != settings.model) {
        memory = {.jump_armed = memory.jump_armed,
                  .liquid = memory.liquid,
                  .stuck = memory.stuck,
                  .underfoot = memory.underfoot,
                  .launched = memory.launched,
                  .ladder = row.has_own_ladders ? detail::LadderMemory{} : memory.ladder,
                  .game = row.fresh_memory(player)};
    }
    player.crouched = player.crouched && row.has(rule::crouching);
    fit_player(player, settings, collider);
}

Forces forces_in(const Environment& environment, const Settings& settings) {
    const float grip = environment.grip;
    Forces forces{settings.air.gravity * environment.gravity, settings.ground.friction * grip,
                  settings.ground.accelerate * grip, settings.air.accelerate * grip};
    if (environment.knocked_back) {
        forces.friction = 0.0F;
        forces.accelerate = std::min(forces.accelerate, forces.air_accelerate);
    }
    return forces;
}

float min_floor_z_of(const Settings::Assists& assists) {
    // A slope of just that angle is a floor, however its normal was rounded.
    return assists.max_slope == 0.0F ? floor_limit : sin_cos(assists.max_slope).cos - 1e-5F;
}

/// The space that a tick is likely to trace in: along the velocity, with room for steering, for the
/// ground test and for a step.
QueryBounds query_bounds_of(const Player& player, const Settings& settings, const Box& box,
                            float depth) {
    const Float4 here{player.origin};
    const Float4 there = here + Float4{player.velocity} * Float4{1.0F / settings.tick_rate};
    const Float4 above{glm::vec3{1.5F, 1.5F, settings.ground.step_height + 1.5F}};
    const Float4 below{glm::vec3{1.5F, 1.5F, depth}};
    return {lesser(here, there) + Float4{box.min} - below,
            greater(here, there) + Float4{box.max} + above, there - here, box};
}

/// Where a tick is played.
struct Place {
    const Collider& collider;
    const Environment& environment;
};

[[gnu::cold]] void play_near_ladder(Tick& tick, const GameRow& row) {
    assert(!row.has_own_ladders);
    const bool was_on_ground = tick.player.on_ground;
    const glm::vec3 start = tick.player.origin;
    if (!climb_ladder(tick)) {
        row.play(tick);
        if (was_on_ground) {
            catch_ladder(tick, start);
        }
    } else if (row.pass_time != nullptr) {
        row.pass_time(tick);
    }
}

/// Reports the remembered ground, for a tick in which the game made no ground test.
[[gnu::cold]] void report_remembered_ground(const Tick& tick) {
    assert(tick.player.on_ground);
    const detail::GroundInfo& known = tick.player.memory.underfoot;
    tick.events.ground = {tick.last_floor != zero_vector ? tick.last_floor : upward,
                          {.slick = known.slick, .friction = known.friction},
                          known.body};
    tick.events.contacts.add(tick.events.ground);
}

/// `begin_tick(bounds, margin)` gives the `CollisionCache` to trace through.
template <class BeginTick>
[[gnu::always_inline]] inline Events play(Player& player, const Command& command,
                                          const Settings& settings, const Place& place,
                                          const BeginTick& begin_tick) {
    // These two have a long latency, which the rest of the set-up hides.
    const SinCos yaw = sin_cos(command.yaw);
    const float dt = tick_length(settings);
    detail::MoveMemory& memory = player.memory;
    const bool first = memory.box_width == 0.0F;
    Events events;
    if (memory.model != settings.model || memory.box_width != settings.body.width ||
        memory.box_height != height_of(settings.body, player.crouched)) {
        const glm::vec3 before = player.origin;
        switch_model(player, settings, place.collider);
        if (glm::distance(player.origin, before) > negligible_displacement) {
            events.displaced = player.origin - before;
        }
    }

    const GameRow& row = row_of(settings.model);
    assert(row.play != nullptr && row.fresh_memory != nullptr);
    const bool was_on_ground = player.on_ground;
    const bool was_wet = player.water_level > 0;
    const float fall_speed = -player.velocity.z;
    const Box box = player_box(settings, player.crouched);
    const Settings::Assists& assists = row.has(rule::assists) ? settings.assists : no_assists;
    CollisionCache& tracer =
        begin_tick(query_bounds_of(player, settings, box, row.reach_below), row.margin);
    Tick tick{.player = player,
              .command = command,
              .settings = settings,
              .environment = place.environment,
              .collider = place.collider,
              .tracer = tracer,
              .events = events,
              .dt = dt,
              .yaw = yaw,
              .forces = forces_in(place.environment, settings),
              .box_min = Float4{box.min},
              .box_max = Float4{box.max},
              .carried = player.velocity,
              .last_floor = memory.floor,
              .last_stuck = std::exchange(memory.stuck, detail::StuckState::free),
              .first = first,
              .assists = assists,
              .min_floor_z = min_floor_z_of(assists)};
    memory.floor = zero_vector;
    memory.jump_armed = memory.jump_armed || settings.jump.autohop;

    if (is_near_ladder(tick) && !row.has_own_ladders) {
        play_near_ladder(tick, row);
    } else {
        row.play(tick);
    }

    memory.jump_held = command.jump;
    memory.model = settings.model;
    memory.box_width = settings.body.width;
    memory.box_height = height_of(settings.body, player.crouched);
    memory.launched =
        memory.launched && !player.on_ground && player.velocity.z > 0.0F && !is_swimming(player);
    if (!player.on_ground) {
        memory.underfoot = {};
        events.ground = {};
    } else if (is_zero(events.ground.normal)) {
        report_remembered_ground(tick);
    }
    if (player.on_ground && !was_on_ground) {
        events.landed = true;
        events.landing_speed = std::max(0.0F, fall_speed);
    }
    events.entered_water = !was_wet && player.water_level > 0;
    events.left_water = was_wet && player.water_level == 0;
    return events;
}

/// `set` is what the collider holds if it is a `World`, and otherwise null.
Events play_in_still_world(Player& player, const Command& command, const Settings& settings,
                           const Collider& collider, const detail::BrushSet* set,
                           CollisionCache& cache) {
    if (command.milliseconds != 0.0F) [[unlikely]] {
        return play_in_still_world(player, with_usual_length(command),
                                   with_length_of(command, settings), collider, set, cache);
    }
    const Environment no_volumes;
    return play(player, command, settings, {collider, no_volumes},
                [&](const QueryBounds& bounds, Margin margin) -> CollisionCache& {
                    cache.begin_tick(collider, margin);
                    if (set != nullptr) {
                        cache.update(*set, bounds);
                    }
                    return cache;
                });
}

}  // namespace

struct detail::StepCacheAccess {
    static CollisionCache& contents_of(StepCache& cache) {
        return *std::launder(reinterpret_cast<CollisionCache*>(cache.storage_.data()));
    }
};

StepCache::StepCache() noexcept : storage_{} {
    static_assert(sizeof(CollisionCache) <= sizeof(storage_) &&
                  alignof(CollisionCache) <= alignof(StepCache) &&
                  std::is_trivially_copyable_v<CollisionCache>);
    new (storage_.data()) CollisionCache;
}

float tick_length(const Settings& settings) {
    return row_of(settings.model).whole_milliseconds
               ? static_cast<float>(tick_milliseconds(settings)) / 1000.0F
               : 1.0F / settings.tick_rate;
}

Box player_box(const Settings& settings, bool crouched) {
    return box_of(settings.body, crouched);
}

Events step(Player& player, const Command& command, const Settings& settings,
            const Collider& collider) {
    CollisionCache cache;
    return play_in_still_world(player, command, settings, collider,
                               detail::BrushSet::behind(collider), cache);
}

Events step(Player& player, const Command& command, const Settings& settings, const World& world,
            StepCache& cache) {
    return play_in_still_world(player, command, settings, world, &detail::BrushSet::of(world),
                               detail::StepCacheAccess::contents_of(cache));
}

Events step(Player& player, const Command& command, const Settings& settings,
            const CollisionScene& scene, const Environment& environment) {
    return play(player, command, settings, {scene, environment},
                [&scene](const QueryBounds& bounds, Margin margin) -> CollisionCache& {
                    return scene.begin_tick(bounds, margin);
                });
}

}  // namespace strafelab
