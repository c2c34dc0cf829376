#include "game/pushing.hpp"

#include "collision/free_spot.hpp"
#include "game/behaviours.hpp"
#include "movement/games/games.hpp"

namespace strafelab {
namespace {

class ScenePusher final : public Pusher {
public:
    ScenePusher(const Works& works, BodyId body)
        : Pusher(works.box(), margin_of(works.settings.model)), scene_(works.scene), body_(body) {}

private:
    [[nodiscard]] Hit sweep_alone(const Pose& pose, const Sweep& sweep) const override {
        return scene_.sweep_body(body_, pose, sweep);
    }
    [[nodiscard]] Hit sweep_rest(const Sweep& sweep) const override {
        return scene_.sweep_past(body_, sweep);
    }

    const Scene& scene_;
    BodyId body_;
};

/// Returns false if the game keeps to a grid, and the move from `start` had to be taken back.
bool end_move(Works& works, glm::vec3 start, bool is_rider) {
    if (!works.state.movers_on_grid) {
        return true;
    }
    return is_rider ? land_rider_on_grid(works.scene, works.player, start, works.box())
                    : land_on_grid(works.scene, works.player.origin, start, works.box());
}

Outcome move_body(Works& works, const Part& part, bool carries) {
    const BodyId body = part.machine.body;
    const Pose from = works.scene.pose_at(body, works.before);
    const Pose to = works.scene.pose_at(body, part.now());
    if (works.level.bodies[body].hinge.axis == zero_vector) {
        return push_player(works, body, {from, to, carries});
    }
    const auto* spinner = part.machine.as<Spinner>();
    const bool goes_round = spinner != nullptr && part.machine.motion.kind == Motion::Kind::turns;
    const float degrees =
        goes_round ? spinner->degrees_per_second *
                         static_cast<float>(part.now() - std::max(works.before, part.state.since))
                   : to.degrees - from.degrees;
    const Outcome outcome = ScenePusher{works, body}.swing(
        works.player.origin, {works.level.bodies[body].hinge, from, to, degrees, carries});
    if (carries && outcome != Outcome::blocked) {
        works.happenings.turned += degrees * works.level.bodies[body].hinge.axis.z;
    }
    return outcome;
}

/// A mover that the player has stopped, and what it was doing.
struct Blocked {
    MachineId id;
    std::uint8_t phase;
};

/// The first body after `last` that is moving and near the player; 0 if there is none.
BodyId next_mover(Works& works, BodyId last) {
    const Box near = grown(moved(works.box(), works.player.origin), glm::vec3{1.0F});
    BodyId next = 0;
    works.scene.for_each_solid(Float4{near.min}, Float4{near.max}, [&](BodyId body) {
        const MachineId id = works.level.owners[body];
        if (body > last && next == 0 && works.state.machines[id].moving) {
            next = body;
        } else if (works.state.machines[id].due == never &&
                   works.level.machines[id].is<FirstMover>()) {
            schedule(works.state, id,
                     works.before + next_tick);  // It looks out for the player itself.
        }
    });
    return next;
}

}  // namespace

Outcome push_player(Works& works, BodyId body, const Slide& slide) {
    const Box passed = works.level.bodies[body].bounds;
    const Box reach = grown(
        united(moved(passed, slide.from.offset), moved(passed, slide.to.offset)), glm::vec3{2.0F});
    return works.state.noclip || !overlap(reach, moved(works.box(), works.player.origin))
               ? Outcome::missed
               : ScenePusher{works, body}.slide(works.player.origin, slide);
}

Ride move_bodies(Works& works) {
    Player& player = works.player;
    Ride ride{player.on_ground ? player.memory.underfoot.body : 0};
    FixedList<Blocked, 8> blocked;
    for (BodyId body = next_mover(works, 0); body != 0 && !works.state.noclip;
         body = next_mover(works, body)) {
        const Part part{works, works.level.owners[body]};
        works.scene.move_only_up_to(body, works.before);
        const glm::vec3 start = player.origin;
        const Outcome outcome = move_body(works, part, body == ride.body);
        if (outcome == Outcome::blocked || !end_move(works, start, body == ride.body)) {
            part.hold_back();
            blocked.add({part.id, part.state.phase});
        } else if (body == ride.body) {
            ride.velocity = velocity_of(body, works.state, works.level);
        } else if (outcome == Outcome::lifted && !player.on_ground && ride.body == 0 &&
                   row_of(works.settings.model).keeps_mover_speed) {
            // Caught in the air by a lift, the player plays this tick as the lift sees it.
            ride = {body, velocity_of(body, works.state, works.level)};
            player.velocity -= ride.velocity;
        }
    }
    works.scene.move_all();
    // Turning back changes the way of a whole team, so it waits until every body has had its move.
    for (const Blocked& each : blocked) {
        if (works.state.machines[each.id].phase == each.phase) {
            block({works, each.id});
        }
    }
    return ride;
}

void carry_player(Works& works, glm::vec3 velocity) {
    glm::vec3 way = velocity * works.dt;
    if (works.state.movers_on_grid) {
        // In whole eighths that add up to the right distance.
        const auto covered = [velocity](double time) {
            return glm::round(glm::dvec3{velocity} * time * 8.0);
        };
        way = (covered(works.state.time) - covered(works.before)) / 8.0;
    }
    const glm::vec3 start = works.player.origin;
    works.player.origin = ScenePusher{works, 0}.pushed(start, way);
    end_move(works, start, false);
}

bool is_in_the_way(const Works& works, BodyId body, const Pose& pose) {
    const Box roomy = grown(works.box(), glm::vec3{1.0F / 64.0F});
    const glm::vec3 origin = works.player.origin;
    const Pose rounded{on_grid(pose.offset, works.state.movers_on_grid ? eighth : 1.0F / 128.0F)};
    return !works.state.noclip &&
           works.scene.sweep_body(body, rounded, {origin, origin, roomy}).starts_solid;
}

}  // namespace strafelab
