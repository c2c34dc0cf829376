#include "game/game.hpp"

#include "game/shared_tick.hpp"
#include "game/shooting.hpp"
#include "movement/games/games.hpp"

#include <algorithm>

namespace strafelab {
namespace {

void reset_level(GameState& state, TickContext& context) {
    const bool starts_on_move =
        context.level.race.start_of(state.course.track) == Race::Start::on_first_move;
    static_cast<PlayerState&>(state) = {
        .player = state.player,
        .spawn = starts_on_move ? 0 : state.spawn,
        .course = {.phase = starts_on_move ? Course::Phase::ready : Course::Phase::idle,
                   .track = state.course.track}};
    start_level(context);
    add_own_body(state, context);
}

[[gnu::noinline]] void play_among_crates(GameState& state, const Input& input, TickContext& context,
                                         SceneCache& cache) {
    // Whatever has happened between ticks has changed only the player.
    const Slot slot = state.dynamics.size() - 1;
    follow_player(state.dynamics, slot, state, context.settings, true);
    Participant player{state, slot, input};
    SharedTick tick{state, context.level, context.settings, {&player, 1}, {&cache, 1}, cache};
    tick.harm = context.harm;
    tick.items = context.items;
    play_shared_tick(tick);
    state.dynamics.forget_changes();
    static_cast<PlayerState&>(state) = player.state;
    context.events = player.events;
}

void play_alone(GameState& state, const Input& input, TickContext& context) {
    GameEvents& events = context.events;
    state.time += double{context.dt};
    state.movers_on_grid = row_of(context.settings.model).on_grid;
    if (!state.noclip) {
        run_clock(state.course, context.level.race, input, context.dt, events);
    }

    Ride ride;
    move_bodies(context, ride);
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
}

}  // namespace

void start_level(TickContext& context) {
    const Level& level = context.level;
    WorldState& state = context.state;
    static_cast<WorldCore&>(state) = {};
    state.missiles.clear();
    state.firings.clear();
    state.entities.assign(level.entities.size(), {});
    add_crates(state.dynamics, level);
    context.scene.see({});
    for (EntityId id = 0; id < level.entities.size(); ++id) {
        reset_entity({context, id});
    }
}

void add_crates(Dynamics& dynamics, const Level& level) {
    dynamics = {};
    for (const LevelCrate& crate : level.crates) {
        dynamics.add(
            {.id = crate.body,
             .layer = layer::crate,
             .box = crate.box,
             .crate = {.is_awake = true, .push_speed = crate.push_speed, .friction = 1.0F}},
            false);
    }
    if (!dynamics.empty()) {
        dynamics.blocked.make_room(level.movers.size());
    }
}

void add_own_body(GameState& state, TickContext& context) {
    Dynamics& dynamics = state.dynamics;
    if (dynamics.empty()) {
        context.scene.see({});
        return;
    }
    const Slot slot = dynamics.add({.id = dynamics.next_id(),
                                    .layer = layer::player,
                                    .box = context.box(),
                                    .position = state.player.origin},
                                   false);
    context.scene.see(dynamics.view_from(slot));
}

void reset_entity(const EntityRef& self) {
    self.state = {
        .from = self.entity.start, .to = self.entity.start, .off = self.entity.starts_off};
    self.send(&Behaviour::start);
}

GameState starting_state(const Level& level, const Settings& settings, SceneCache& cache) {
    GameState state;
    GameEvents unused;
    TickContext context{state, settings, level, cache, unused};
    reset_level(state, context);
    respawn(context);
    return state;
}

GameEvents play_tick(GameState& state, const Input& input, const Tuning& tuning, const Level& level,
                     SceneCache& cache) {
    if (const Command& command = input.command; command.milliseconds != 0.0F) [[unlikely]] {
        return play_tick(
            state, {with_usual_length(command), input.fire, input.weapon},
            {{}, with_length_of(command, tuning.settings), tuning.blast, tuning.harm, tuning.items},
            level, cache);
    }
    GameEvents events;
    TickContext context{state, tuning.settings, level, cache, events};
    context.harm = tuning.harm;
    context.items = tuning.items;
    if (state.dynamics.empty()) {
        play_alone(state, input, context);
    } else {
        play_among_crates(state, input, context, cache);
    }
    if (uses_map_weapons(level, tuning)) {
        run_weapons(context, input);
    } else {
        run_launcher(context, input, tuning.blast);
    }
    if (!state.missiles.empty()) {
        move_missiles(context, tuning.blast);
    }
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
    if (action != Action::restart_stage) {
        state.course = {.track = state.course.track};
    }
    state.noclip = action == Action::noclip && !state.noclip;
    switch (action) {
    case Action::next_spawn:
        state.spawn = (state.spawn + 1) % static_cast<int>(level.spawns.size());
        [[fallthrough]];
    case Action::respawn:
        state.course.track = 0;
        respawn(context);
        break;
    case Action::noclip:
        state.player = {.origin = state.player.origin, .velocity = state.player.velocity};
        state.carried = zero_vector;
        if (!state.noclip) {
            free_player(context);
        }
        break;
    case Action::next_track:
        state.course.track = level.race.track_after(state.course.track);
        [[fallthrough]];
    case Action::restart:
        reset_level(state, context);
        return_to_course(context);
        break;
    case Action::restart_stage:
        return_to_course(context);
        break;
    }
    return events;
}

}  // namespace strafelab
