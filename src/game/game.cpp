#include "game/game.hpp"

#include "game/behaviours.hpp"
#include "game/course.hpp"
#include "game/launcher.hpp"
#include "game/placing.hpp"
#include "game/touching.hpp"
#include "game/walking.hpp"
#include "movement/games/games.hpp"

#include <algorithm>

namespace strafelab {
namespace {

void start_afresh(Works& works) {
    GameState& state = works.state;
    const Level& level = works.level;
    const bool starts_on_move = level.race.start == Race::Start::on_first_move;
    state = {{.player = state.player, .spawn = starts_on_move ? 0 : state.spawn}};
    state.course.phase = starts_on_move ? Course::Phase::ready : Course::Phase::idle;
    state.machines.resize(level.machines.size());
    for (MachineId id = 0; id < level.machines.size(); ++id) {
        start({works, id});
    }
}

}  // namespace

GameState starting_state(const Level& level, const Settings& settings, SceneCache& cache) {
    GameState state;
    Happenings unused;
    Works works{state, settings, level, cache, unused};
    start_afresh(works);
    respawn(works);
    return state;
}

Happenings play_tick(GameState& state, const Input& input, const Tuning& tuning, const Level& level,
                     SceneCache& cache) {
    Happenings happenings;
    Works works{state, tuning.settings, level, cache, happenings};
    state.time += double{works.dt};
    state.movers_on_grid = row_of(tuning.settings.model).on_grid;
    if (!state.noclip) {
        run_clock(works, input);
    }

    Ride ride = move_bodies(works);
    if (is_anything_due(state)) {
        run_agenda(works);
        ride = happenings.placed_facing ? Ride{} : ride;
    }
    if (state.noclip) {
        fly(state.player, input.command, works.dt);
    } else {
        const glm::vec3 from = state.player.origin;
        const bool was_placed = happenings.placed_facing.has_value();
        move_player(works, input.command, ride);
        // A bump or a new box may have put the player elsewhere, touching nothing on the way.
        const bool is_placed = happenings.placed_facing && !was_placed;
        touch_zones(works, is_placed ? state.player.origin : from + happenings.moves.displaced,
                    input.command);
    }
    run_launcher(works, input, tuning.blast);
    return happenings;
}

std::optional<Action> action_named(std::string_view name) {
    const auto found = std::find(action_names.begin(), action_names.end(), name);
    return found == action_names.end()
               ? std::nullopt
               : std::optional{static_cast<Action>(found - action_names.begin())};
}

Happenings act(GameState& state, Action action, const Settings& settings, const Level& level,
               SceneCache& cache) {
    Happenings happenings;
    Works works{state, settings, level, cache, happenings};
    state.course = {};
    state.noclip = action == Action::noclip && !state.noclip;
    switch (action) {
    case Action::next_spawn:
        state.spawn = (state.spawn + 1) % static_cast<int>(level.spawns.size());
        [[fallthrough]];
    case Action::respawn:
        respawn(works);
        break;
    case Action::noclip:
        state.player = {.origin = state.player.origin, .velocity = state.player.velocity};
        state.carried = zero_vector;
        if (!state.noclip) {
            free_player(works);
        }
        break;
    case Action::restart:
        start_afresh(works);
        return_to_course(works);
        break;
    }
    return happenings;
}

}  // namespace strafelab
