#include "game/launcher.hpp"

#include "game/behaviours.hpp"

#include <algorithm>

namespace strafelab {
namespace {

/// How much farther than its power a blast reaches.
constexpr float extra_reach = 40.0F;

void launch(Works& works, const Command& command) {
    auto& rockets = works.state.rockets;
    if (std::none_of(rockets.begin(), rockets.end(),
                     [](const Rocket& rocket) { return rocket.life == 0.0F; })) {
        rockets.add({});
    }
    // When all are in flight, the oldest makes way.
    Rocket& rocket =
        *std::min_element(rockets.begin(), rockets.end(),
                          [](const Rocket& a, const Rocket& b) { return a.life < b.life; });
    const glm::vec3 origin = works.player.origin;
    const glm::vec3 direction = view_axes(command.pitch, command.yaw).forward;
    const glm::vec3 muzzle = origin + 16.0F * upward + 8.0F * direction;
    rocket = {works.scene.sweep({origin, muzzle, {}, Blockers::visible}).end, direction,
              rocket_life};
}

void blow_player(Works& works, glm::vec3 burst, const Blast& blast) {
    Player& player = works.player;
    const float distance = glm::distance(burst, player.origin + centre(works.box()));
    if (distance <= blast.power + extra_reach &&
        works.scene.sweep({burst, player.origin, {}, Blockers::solid}).fraction == 1.0F) {
        const float speed = std::max(0.0F, blast.power - distance / 2.0F) * blast.push;
        player.velocity += unit(player.origin - burst) * speed;
        works.happenings.blown = works.happenings.blown || speed != 0.0F;
        player.memory.ladder.held = zero_vector;
    }
}

glm::vec3 middle_of(const Part& part) {
    if (part.machine.body == 0) {
        return part.state.from;
    }
    const Body& body = part.works.level.bodies[part.machine.body];
    return posed(centre(body.bounds), body.hinge, part.works.scene.pose_of(part.machine.body));
}

/// A team of doors is shot once, however many of them a blast reaches.
MachineId one_for_team(const Part& part) {
    const auto* door = part.machine.as<Door>();
    return door != nullptr && door->team != 0 ? part.group(door->team).front() : part.id;
}

/// All that the blast reaches is found before any of it breaks or moves.
void shoot_around(Works& works, const Hit& burst, float reach) {
    FixedList<MachineId, most_uses> shot;
    const auto add = [&](const Part& part) {
        const MachineId id = one_for_team(part);
        MachineId* const place = std::lower_bound(shot.begin(), shot.end(), id);
        if ((place == shot.end() || *place != id) && !shot.insert(place, id)) {
            works.happenings.cut_at = id;
        }
    };
    works.level.bodies.for_each_in(
        Float4{burst.end - reach}, Float4{burst.end + reach}, [&](BodyId body) {
            const Part part{works, works.level.owners[body]};
            if (!part.machine.is_shootable || part.state.gone) {
                return;
            }
            const glm::vec3 middle = middle_of(part);
            const Hit line = glm::distance(burst.end, middle) <= reach
                                 ? works.scene.sweep({burst.end, middle, {}, Blockers::solid})
                                 : Hit{.fraction = 0.0F};
            if (body == burst.body || line.fraction == 1.0F || line.body == body) {
                add(part);
            }
        });
    for (const MachineId id : shot) {
        shoot({works, id});
    }
}

/// A marker is not solid, so a rocket shoots it in passing.
void shoot_markers(Works& works, glm::vec3 from, glm::vec3 to) {
    works.level.bodies.for_each_in(
        Float4{glm::min(from, to)}, Float4{glm::max(from, to)}, [&](BodyId zone) {
            const Part part{works, works.level.owners[zone]};
            if (!part.machine.is<Marker>()) {
                return;
            }
            const float length = glm::distance(from, to);
            const glm::vec3 nearest =
                from +
                unit(to - from) *
                    std::clamp(glm::dot(part.state.from - from, unit(to - from)), 0.0F, length);
            if (overlap({nearest, nearest}, moved(Marker::box, part.state.from))) {
                shoot(part);
            }
        });
}

void fly_rocket(Works& works, Rocket& rocket, const Blast& blast) {
    const glm::vec3 from = rocket.position;
    const Hit hit = works.scene.sweep(
        {from, from + rocket.direction * (blast.speed * works.dt), {}, Blockers::visible});
    rocket.position = hit.end;
    rocket.life -= works.dt;
    shoot_markers(works, from, hit.end);
    if (hit.contents == Contents::solid) {
        blow_player(works, hit.end, blast);
        shoot_around(works, hit, blast.power + extra_reach);
        works.happenings.burst = hit.end;
    }
    if (hit.fraction < 1.0F || rocket.life <= 0.0F) {
        rocket = {};
    }
}

}  // namespace

void run_launcher(Works& works, const Input& input, const Blast& blast) {
    GameState& state = works.state;
    state.reload = std::max(0.0F, std::min(state.reload, blast.reload) - works.dt);
    if (input.fire && state.reload < 1e-4F) {
        launch(works, input.command);
        state.reload = blast.reload;
        works.happenings.fired = true;
    }
    for (Rocket& rocket : state.rockets) {
        if (rocket.life != 0.0F) {
            fly_rocket(works, rocket, blast);
        }
    }
    while (!state.rockets.empty() && state.rockets.back().life == 0.0F) {
        state.rockets.resize(state.rockets.size() - 1);
    }
}

}  // namespace strafelab
