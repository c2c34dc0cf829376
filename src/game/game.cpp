#include "game/game.hpp"

#include "base/maths.hpp"
#include "game/assets.hpp"
#include "game/doors.hpp"
#include "game/launcher.hpp"
#include "game/offers.hpp"
#include "game/placing.hpp"
#include "game/touching.hpp"

#include <algorithm>
#include <tuple>

namespace strafelab {
namespace {

/// Flies where the view points, through anything.
void fly(Player& player, const Command& command, float dt) {
    constexpr float speed = 800.0F;
    constexpr float response = 12.0F;
    const Axes view = view_axes(command.pitch, command.yaw);
    const float rise = (command.jump ? 1.0F : 0.0F) - (command.crouch ? 1.0F : 0.0F);
    const glm::vec3 wish =
        (command.forward * view.forward + command.side * view.right + rise * upward) * speed;
    player.velocity += (wish - player.velocity) * std::min(1.0F, response * dt);
    player.origin += player.velocity * dt;
}

/// A step, as a teleporter's after-effects allow it.
Events move_player(GameState& state, Command command, const Settings& settings,
                   const Level& level) {
    const float dt = tick_length(settings);
    const auto runs = [dt](float& timer) {
        const bool running = timer > 0.5F * dt;
        timer = running ? std::max(0.0F, timer - dt) : 0.0F;
        return running;
    };
    const Scene scene{level, state.movers};
    if (runs(state.arrival.no_backing)) {
        command.forward = std::max(command.forward, 0.0F);
    }
    if (runs(state.arrival.held)) {
        return {};
    }
    if (runs(state.arrival.knocked_back)) {
        Settings slick = settings;
        slick.ground.friction = 0.0F;
        slick.ground.accelerate = std::min(settings.ground.accelerate, settings.air.accelerate);
        slick.thrust.glide = 1.0F;
        return step(state.player, command, slick, scene);
    }
    return level.movers.empty() ? step(state.player, command, settings, level.world)
                                : step(state.player, command, settings, scene);
}

void reset_level(GameState& state, const Level& level) {
    state.movers.assign(level.movers.size(), {});
    state.triggers.assign(level.triggers.size(), {});
    state.rockets = {};
    state.reload = 0.0F;
    state.course = {};
}

}  // namespace

Level open_level(const std::optional<std::filesystem::path>& map, Purpose purpose) {
    const EmbeddedFile& demo = level_files().front();
    Level level = map ? load_level(*map, purpose) : parse_level(demo.bytes, demo.name, purpose);
    for (const Sign& sign : level.signs) {
        try {
            std::ignore = with_offer({}, sign);
        } catch (const Error& error) {
            level.warnings.push_back({sign.line, std::string{"offer: "} + error.what()});
        }
    }
    return level;
}

GameState starting_state(const Level& level, const Settings& settings) {
    GameState state;
    reset_level(state, level);
    respawn(state, settings, level);
    return state;
}

Happenings play_tick(GameState& state, const Input& input, const Tuning& tuning,
                     const Level& level) {
    const Settings& settings = tuning.settings;
    Happenings happenings;
    run_movers(state, settings, level);
    if (state.noclip) {
        fly(state.player, input.command, tick_length(settings));
    } else {
        const glm::vec3 from = state.player.origin;
        happenings.moves = move_player(state, input.command, settings, level);
        touch_triggers(state, from, settings, level, happenings);
    }
    run_launcher(state, input, tuning, level, happenings);
    follow(state.view, state.player, happenings.moves, settings);
    return happenings;
}

std::optional<Action> action_named(std::string_view name) {
    const auto* const found = std::find(action_names.begin(), action_names.end(), name);
    return found == action_names.end()
               ? std::nullopt
               : std::optional{static_cast<Action>(found - action_names.begin())};
}

Happenings act(GameState& state, Action action, const Settings& settings, const Level& level) {
    Happenings happenings;
    state.course = {};
    state.noclip = action == Action::noclip && !state.noclip;
    switch (action) {
    case Action::next_spawn:
        state.spawn = (state.spawn + 1) % static_cast<int>(level.spawns.size());
        [[fallthrough]];
    case Action::respawn:
        happenings.placed_facing = respawn(state, settings, level);
        break;
    case Action::noclip:
        state.player = {.origin = state.player.origin, .velocity = state.player.velocity};
        if (!state.noclip) {
            free_player(state, settings, level);
        }
        break;
    case Action::restart:
        reset_level(state, level);
        happenings.placed_facing = return_to_course(state, settings, level);
        break;
    }
    return happenings;
}

void move_to_level(GameState& state, const Settings& settings, const Level& level) {
    // A mapper who saves while on a lift should still be on it.
    std::vector<MoverState> movers = std::move(state.movers);
    reset_level(state, level);
    if (movers.size() == state.movers.size()) {
        state.movers = std::move(movers);
    }
    state.spawn = std::min(state.spawn, static_cast<int>(level.spawns.size()) - 1);
    if (!state.noclip) {
        free_player(state, settings, level);
    }
}

}  // namespace strafelab
