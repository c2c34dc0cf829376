#include "game/pushing.hpp"

#include "collision/free_spot.hpp"
#include "movement/games/games.hpp"

namespace strafelab {
namespace {

class ScenePusher final : public Pusher {
public:
    ScenePusher(const TickContext& context, BodyId body)
        : Pusher(context.box(), margin_of(context.settings.model)), scene_(context.scene),
          body_(body) {}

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
bool end_move(TickContext& context, glm::vec3 start, bool is_rider) {
    if (!context.state.movers_on_grid) {
        return true;
    }
    return is_rider ? land_rider_on_grid(context.scene, context.player, start, context.box())
                    : land_on_grid(context.scene, context.player.origin, start, context.box());
}

Outcome move_body(TickContext& context, const EntityRef& self, bool carries) {
    const BodyId body = self.entity.body;
    const Pose from = context.scene.pose_at(body, context.before);
    const Pose to = context.scene.pose_at(body, self.now());
    if (context.level.bodies[body].hinge.axis == zero_vector) {
        return push_player(context, body, {from, to, carries});
    }
    const Motion& motion = self.entity.motion;
    const float degrees =
        motion.degrees_per_second && motion.kind == Motion::Kind::turns
            ? *motion.degrees_per_second *
                  static_cast<float>(self.now() - std::max(context.before, self.state.since))
            : to.degrees - from.degrees;
    const Outcome outcome = ScenePusher{context, body}.swing(
        context.player.origin, {context.level.bodies[body].hinge, from, to, degrees, carries});
    if (carries && outcome != Outcome::blocked) {
        context.events.turned += degrees * context.level.bodies[body].hinge.axis.z;
    }
    return outcome;
}

/// A mover that the player has stopped, and what it was doing.
struct Blocked {
    EntityId id;
    std::uint8_t phase;
};

/// The first body after `last` that is moving and near the player; 0 if there is none.
BodyId next_mover(TickContext& context, BodyId last) {
    const Box near = grown(moved(context.box(), context.player.origin), glm::vec3{1.0F});
    BodyId next = 0;
    context.scene.for_each_solid(Float4{near.min}, Float4{near.max}, [&](BodyId body) {
        const EntityId id = context.level.owners[body];
        if (body > last && next == 0 && context.state.entities[id].moving) {
            next = body;
        }
    });
    return next;
}

}  // namespace

Outcome push_player(TickContext& context, BodyId body, const Slide& slide) {
    const Box passed = context.level.bodies[body].bounds;
    const Box reach = grown(
        united(moved(passed, slide.from.offset), moved(passed, slide.to.offset)), glm::vec3{2.0F});
    return context.state.noclip || !overlap(reach, moved(context.box(), context.player.origin))
               ? Outcome::missed
               : ScenePusher{context, body}.slide(context.player.origin, slide);
}

Ride move_bodies(TickContext& context) {
    Player& player = context.player;
    Ride ride{player.on_ground ? player.memory.underfoot.body : 0};
    FixedList<Blocked, 8> blocked;
    for (BodyId body = next_mover(context, 0); body != 0 && !context.state.noclip;
         body = next_mover(context, body)) {
        const EntityRef self{context, context.level.owners[body]};
        context.scene.move_only_up_to(body, context.before);
        const glm::vec3 start = player.origin;
        const Outcome outcome = move_body(context, self, body == ride.body);
        if (outcome == Outcome::blocked || !end_move(context, start, body == ride.body)) {
            self.hold_back();
            blocked.add({self.id, self.state.phase});
        } else if (body == ride.body) {
            ride.velocity = velocity_of(body, context.state, context.level);
        } else if (outcome == Outcome::lifted && !player.on_ground && ride.body == 0 &&
                   row_of(context.settings.model).keeps_mover_speed) {
            // Caught in the air by a lift, the player plays this tick as the lift sees it.
            ride = {body, velocity_of(body, context.state, context.level)};
            player.velocity -= ride.velocity;
        }
    }
    context.scene.move_all();
    // Turning back changes the way of a whole team, so it waits until every body has had its move.
    for (const Blocked& each : blocked) {
        if (context.state.entities[each.id].phase == each.phase) {
            EntityRef{context, each.id}.send(&Behaviour::blocked);
        }
    }
    return ride;
}

void carry_player(TickContext& context, glm::vec3 velocity) {
    glm::vec3 way = velocity * context.dt;
    if (context.state.movers_on_grid) {
        // In whole eighths that add up to the right distance.
        const auto covered = [velocity](double time) {
            return glm::round(glm::dvec3{velocity} * time * 8.0);
        };
        way = (covered(context.state.time) - covered(context.before)) / 8.0;
    }
    const glm::vec3 start = context.player.origin;
    context.player.origin = ScenePusher{context, 0}.pushed(start, way);
    end_move(context, start, false);
}

bool is_in_the_way(const TickContext& context, BodyId body, const Pose& pose) {
    const Box roomy = grown(context.box(), glm::vec3{1.0F / 64.0F});
    const glm::vec3 origin = context.player.origin;
    const Pose rounded{on_grid(pose.offset, context.state.movers_on_grid ? eighth : 1.0F / 128.0F)};
    return !context.state.noclip &&
           context.scene.sweep_body(body, rounded, {origin, origin, roomy}).starts_solid;
}

}  // namespace strafelab
