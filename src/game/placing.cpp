#include "game/placing.hpp"

#include "base/maths.hpp"
#include "collision/free_spot.hpp"
#include "movement/games/games.hpp"
#include "movement/rules/stance.hpp"

namespace strafelab {
namespace {

float stand_at(GameState& state, Spot spot, const Settings& settings, const Level& level) {
    spot.origin = player_at(spot.origin, settings, Scene{level, state.movers}).origin;
    return place_player(state, spot, settings, level);
}

}  // namespace

bool is_stuck(const Player& player, const Settings& settings, const Collider& collider) {
    return is_in_solid(collider, player.origin, player_box(settings, player.crouched),
                       margin_of(settings.model));
}

void free_player(GameState& state, const Settings& settings, const Level& level) {

    Player& player = state.player;
    const Scene scene{level, state.movers};
    if (is_stuck(player, settings, scene)) {
        const Box box = player_box(settings, player.crouched);
        player.origin = nearest_free_spot(scene, player.origin, box, long_reach)
                            .value_or(level.spawns.front().origin);
    }
}

float place_player(GameState& state, const Spot& spot, const Settings& settings,
                   const Level& level) {
    Player& player = state.player;
    const bool jump_armed = player.memory.jump_armed;
    player = {.origin = spot.origin};
    player.memory.jump_armed = jump_armed;
    state.arrival = {};
    state.view.memory.step_lag = 0.0F;
    free_player(state, settings, level);

    const Sweep here{player.origin, player.origin, player_box(settings, false)};
    for (std::size_t i = 0; i < level.triggers.size(); ++i) {
        const Trigger& trigger = level.triggers[i];
        state.triggers[i].waiting =
            trigger.kind == Trigger::Kind::teleport && trigger.volume.sweep(here).starts_solid;
    }
    return spot.yaw;
}

float respawn(GameState& state, const Settings& settings, const Level& level) {
    return stand_at(state, level.spawns[static_cast<std::size_t>(state.spawn)], settings, level);
}

float return_to_course(GameState& state, const Settings& settings, const Level& level) {
    const int passed = state.course.checkpoint;
    for (const Trigger& trigger : level.triggers) {
        if (passed == 0 ? trigger.kind == Trigger::Kind::start
                        : trigger.kind == Trigger::Kind::checkpoint && trigger.order == passed) {
            return stand_at(state, trigger.target, settings, level);
        }
    }
    return respawn(state, settings, level);
}

}  // namespace strafelab
