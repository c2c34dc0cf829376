#include "game/steps.hpp"

#include <algorithm>

namespace strafelab {
namespace {

/// How much farther than its power a blast reaches.
constexpr float extra_reach = 40.0F;

void launch(TickContext& context, const Command& command) {
    auto& rockets = context.state.rockets;
    if (std::none_of(rockets.begin(), rockets.end(),
                     [](const Rocket& rocket) { return rocket.life == 0.0F; })) {
        rockets.add({});
    }
    // When all are in flight, the oldest makes way.
    Rocket& rocket =
        *std::min_element(rockets.begin(), rockets.end(),
                          [](const Rocket& a, const Rocket& b) { return a.life < b.life; });
    const glm::vec3 origin = context.player.origin;
    const glm::vec3 direction = view_axes(command.pitch, command.yaw).forward;
    const glm::vec3 muzzle = origin + 16.0F * upward + 8.0F * direction;
    rocket = {context.scene.sweep({origin, muzzle, {}, Blockers::visible}).end, direction,
              rocket_life};
}

void blow_player(TickContext& context, glm::vec3 burst, const Blast& blast) {
    Player& player = context.player;
    const float distance = glm::distance(burst, player.origin + centre(context.box()));
    if (distance <= blast.power + extra_reach &&
        context.scene.sweep({burst, player.origin, {}, Blockers::solid}).fraction == 1.0F) {
        const float speed = std::max(0.0F, blast.power - distance / 2.0F) * blast.push;
        player.velocity += unit(player.origin - burst) * speed;
        context.events.blown = context.events.blown || speed != 0.0F;
        player.memory.ladder.held = zero_vector;
    }
}

glm::vec3 middle_of(const EntityRef& self) {
    if (self.entity.body == 0) {
        return self.state.from;
    }
    const Body& body = self.context.level.bodies[self.entity.body];
    return posed(centre(body.bounds), body.hinge, self.context.scene.pose_of(self.entity.body));
}

/// Returns the same door for a whole team, so that a blast shoots the team only once.
EntityId one_for_team(const EntityRef& self) {
    return self.entity.team != 0 ? self.group(self.entity.team).front() : self.id;
}

/// All that the blast reaches is found before any of it breaks or moves.
void shoot_around(TickContext& context, const Hit& burst, float reach) {
    FixedList<EntityId, most_uses> shot;
    const auto add = [&](const EntityRef& self) {
        const EntityId id = one_for_team(self);
        EntityId* const place = std::lower_bound(shot.begin(), shot.end(), id);
        if ((place == shot.end() || *place != id) && !shot.insert(place, id)) {
            context.events.cut_at = id;
        }
    };
    context.level.bodies.for_each_in(
        Float4{burst.end - reach}, Float4{burst.end + reach}, [&](BodyId body) {
            const EntityRef self{context, context.level.owners[body]};
            if (!self.entity.is_shootable || self.state.gone) {
                return;
            }
            const glm::vec3 middle = middle_of(self);
            const Hit line = glm::distance(burst.end, middle) <= reach
                                 ? context.scene.sweep({burst.end, middle, {}, Blockers::solid})
                                 : Hit{.fraction = 0.0F};
            if (body == burst.body || line.fraction == 1.0F || line.body == body) {
                add(self);
            }
        });
    for (const EntityId id : shot) {
        EntityRef{context, id}.send(&Behaviour::shot);
    }
}

/// A marker is not solid, so a rocket shoots it in passing.
void shoot_markers(TickContext& context, glm::vec3 from, glm::vec3 to) {
    context.level.bodies.for_each_in(
        Float4{glm::min(from, to)}, Float4{glm::max(from, to)}, [&](BodyId zone) {
            const EntityRef self{context, context.level.owners[zone]};
            if (self.entity.prop != Prop::marker) {
                return;
            }
            const float length = glm::distance(from, to);
            const glm::vec3 nearest =
                from +
                unit(to - from) *
                    std::clamp(glm::dot(self.state.from - from, unit(to - from)), 0.0F, length);
            if (overlap({nearest, nearest}, moved(marker_box, self.state.from))) {
                self.send(&Behaviour::shot);
            }
        });
}

void fly_rocket(TickContext& context, Rocket& rocket, const Blast& blast) {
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

}  // namespace

void run_launcher(TickContext& context, const Input& input, const Blast& blast) {
    WorldState& state = context.state;
    float& reload = context.actor.reload;
    reload = std::max(0.0F, std::min(reload, blast.reload) - context.dt);
    if (input.fire && reload < 1e-4F) {
        launch(context, input.command);
        reload = blast.reload;
        context.events.fired = true;
    }
    for (Rocket& rocket : state.rockets) {
        if (rocket.life != 0.0F) {
            fly_rocket(context, rocket, blast);
        }
    }
    while (!state.rockets.empty() && state.rockets.back().life == 0.0F) {
        state.rockets.resize(state.rockets.size() - 1);
    }
}

}  // namespace strafelab
