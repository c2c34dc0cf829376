#include "game/game.hpp"

#include "game/steps.hpp"
#include "movement/games/games.hpp"

#include <algorithm>

namespace strafelab {
namespace {

void reset_level(TickContext& context) {
    GameState& state = context.state;
    const Level& level = context.level;
    const bool starts_on_move = level.race.start == Race::Start::on_first_move;
    state = {{.player = state.player, .spawn = starts_on_move ? 0 : state.spawn}};
    state.course.phase = starts_on_move ? Course::Phase::ready : Course::Phase::idle;
    state.entities.resize(level.entities.size());
    for (EntityId id = 0; id < level.entities.size(); ++id) {
        reset_entity({context, id});
    }
}

}  // namespace

void reset_entity(const EntityRef& self) {
    self.state = {
        .from = self.entity.start, .to = self.entity.start, .off = self.entity.starts_off};
    self.send(&Behaviour::start);
}

GameState starting_state(const Level& level, const Settings& settings, SceneCache& cache) {
    GameState state;
    GameEvents unused;
    TickContext context{state, settings, level, cache, unused};
    reset_level(context);
    respawn(context);
    return state;
}

GameEvents play_tick(GameState& state, const Input& input, const Tuning& tuning, const Level& level,
                     SceneCache& cache) {
    GameEvents events;
    TickContext context{state, tuning.settings, level, cache, events};
    state.time += double{context.dt};
    state.movers_on_grid = row_of(tuning.settings.model).on_grid;
    if (!state.noclip) {
        run_clock(context, input);
    }

    Ride ride = move_bodies(context);
    if (is_anything_due(state)) {
        run_think_queue(context);
        ride = events.placed_facing ? Ride{} : ride;
    }
    if (state.noclip) {
        fly(state.player, input.command, context.dt);
    } else {
        const glm::vec3 from = state.player.origin;
        const bool was_placed = events.placed_facing.has_value();
        move_player(context, input.command, ride);
        // A bump or a new box may have put the player elsewhere, touching nothing on the way.
        const bool is_placed = events.placed_facing && !was_placed;
        touch_zones(context, is_placed ? state.player.origin : from + events.moves.displaced,
                    input.command);
    }
    run_launcher(context, input, tuning.blast);
    return events;
}

std::optional<Action> action_named(std::string_view name) {
    const auto found = std::find(action_names.begin(), action_names.end(), name);
    return found == action_names.end()
               ? std::nullopt
               : std::optional{static_cast<Action>(found - action_names.begin())};
}

GameEvents act(GameState& state, Action action, const Settings& settings, const Level& level,
               SceneCache& cache) {
    GameEvents events;
    TickContext context{state, settings, level, cache, events};
    state.course = {};
    state.noclip = action == Action::noclip && !state.noclip;
    switch (action) {
    case Action::next_spawn:
        state.spawn = (state.spawn + 1) % static_cast<int>(level.spawns.size());
        [[fallthrough]];
    case Action::respawn:
        respawn(context);
        break;
    case Action::noclip:
        state.player = {.origin = state.player.origin, .velocity = state.player.velocity};
        state.carried = zero_vector;
        if (!state.noclip) {
            free_player(context);
        }
        break;
    case Action::restart:
        reset_level(context);
        return_to_course(context);
        break;
    }
    return events;
}

}  // namespace strafelab
