// The lab's own launcher.

#include "game/shooting.hpp"

#include <algorithm>

namespace strafelab {
namespace {

/// How much farther than its power a blast reaches.
constexpr float extra_reach = 40.0F;

void launch(TickContext& context, const Command& command) {
    const glm::vec3 origin = context.player.origin;
    const glm::vec3 direction = view_axes(command.pitch, command.yaw).forward;
    const glm::vec3 muzzle = origin + 16.0F * upward + 8.0F * direction;
    constexpr std::size_t most_in_flight = 16;
    new_missile(context.state, most_in_flight) = {
        context.scene.sweep({origin, muzzle, {}, Blockers::visible}).end, direction, rocket_life};
}

void blow_player(TickContext& context, glm::vec3 burst, const Blast& blast) {
    Player& player = context.player;
    const float distance = glm::distance(burst, player.origin + centre(context.box()));
    if (distance <= blast.power + extra_reach &&
        context.scene.sweep({burst, player.origin, {}, Blockers::solid}).fraction == 1.0F) {
        const float speed = std::max(0.0F, blast.power - distance / 2.0F) * blast.push;
        player.velocity += unit(player.origin - burst) * speed;
        context.events.blown = context.events.blown || speed != 0.0F;
        context.events.used_launcher = context.events.used_launcher || speed != 0.0F;
        player.memory.ladder.held = zero_vector;
    }
}

}  // namespace

void run_launcher(TickContext& context, const Input& input, const Blast& blast) {
    float& reload = context.actor.reload;
    reload = std::max(0.0F, std::min(reload, blast.reload) - context.dt);
    if (input.fire && reload < 1e-4F) {
        launch(context, input.command);
        reload = blast.reload;
        context.events.fired = true;
    }
}

void move_lab_rocket(TickContext& context, Missile& rocket, const Blast& blast) {
    const glm::vec3 from = rocket.position;
    const Hit hit = context.scene.sweep(
        {from, from + rocket.direction * (blast.speed * context.dt), {}, Blockers::visible});
    rocket.position = hit.end;
    rocket.life -= context.dt;
    shoot_markers(context, from, hit.end);
    if (hit.contents == Contents::solid) {
        blow_player(context, hit.end, blast);
        shoot_around(context, hit, blast.power + extra_reach);
        context.events.burst = hit.end;
    }
    if (hit.fraction < 1.0F || rocket.life <= 0.0F) {
        rocket = {};
    }
}

}  // namespace strafelab
