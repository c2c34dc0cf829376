#include "game/launcher.hpp"

#include "base/box.hpp"
#include "base/maths.hpp"

#include <algorithm>

namespace strafelab {
namespace {

void launch(GameState& state, const Command& command, const Scene& scene) {
    // When all are in flight, the oldest makes way.
    Rocket& rocket =
        *std::min_element(state.rockets.begin(), state.rockets.end(),
                          [](const Rocket& a, const Rocket& b) { return a.life < b.life; });
    const glm::vec3 origin = state.player.origin;
    const glm::vec3 direction = view_axes(command.pitch, command.yaw).forward;
    const glm::vec3 muzzle = origin + 16.0F * upward + 8.0F * direction;
    rocket = {scene.sweep({origin, muzzle, {}, Blockers::visible}).end, direction, rocket_life};
}

void push_player(Player& player, glm::vec3 burst, const Tuning& tuning, const Scene& scene) {
    constexpr float extra_reach = 40.0F;
    const Blast& blast = tuning.blast;
    const float distance =
        glm::distance(burst, player.origin + centre(player_box(tuning.settings, player.crouched)));
    if (distance <= blast.power + extra_reach &&
        scene.sweep({burst, player.origin, {}, Blockers::solid}).fraction == 1.0F) {
        player.velocity += unit(player.origin - burst) *
                           (std::max(0.0F, blast.power - distance / 2.0F) * blast.push);
    }
}

}  // namespace

void run_launcher(GameState& state, const Input& input, const Tuning& tuning, const Level& level,
                  Happenings& happenings) {
    const float dt = tick_length(tuning.settings);
    const Scene scene{level, state.movers};
    state.reload = std::max(0.0F, std::min(state.reload, tuning.blast.reload) - dt);
    if (input.fire && state.reload < 1e-4F) {
        launch(state, input.command, scene);
        state.reload = tuning.blast.reload;
        happenings.fired = true;
    }
    for (Rocket& rocket : state.rockets) {
        if (rocket.life == 0.0F) {
            continue;
        }
        const Hit hit = scene.sweep({rocket.position,
                                     rocket.position + rocket.direction * (tuning.blast.speed * dt),
                                     {},
                                     Blockers::visible});
        rocket.position = hit.end;
        rocket.life -= dt;
        if (hit.contents == Contents::solid) {
            push_player(state.player, hit.end, tuning, scene);
            happenings.burst = hit.end;
        }
        if (hit.fraction < 1.0F || rocket.life <= 0.0F) {
            rocket = {};
        }
    }
}

}  // namespace strafelab
