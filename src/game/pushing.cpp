#include "collision/free_spot.hpp"
#include "game/steps.hpp"
#include "movement/games/games.hpp"

namespace strafelab {
namespace {

/// A level's entities, as `move_bodies` needs them.
struct EntityMovers {
    TickContext& context;

    [[nodiscard]] EntityRef owner_of(BodyId body) const {
        return {context, context.level.owners[body]};
    }

    [[nodiscard]] const CollisionScene& scene() const { return context.scene; }
    [[nodiscard]] bool is_moving(BodyId body) const {
        return context.state.entities[context.level.owners[body]].moving;
    }
    [[nodiscard]] glm::vec3 velocity_of(BodyId body) const {
        return strafelab::velocity_of(body, context.state, context.level);
    }

    [[nodiscard]] BodyMove begin_move(BodyId body, const BlockedBodies& /*blocked*/) const {
        return strafelab::begin_move(context, body);
    }

    /// The tag is the entity's phase.
    [[nodiscard]] std::uint32_t hold_back(BodyId body) const {
        const EntityRef self = owner_of(body);
        self.hold_back();
        return self.state.phase;
    }
};

[[gnu::noinline]] void move_nearby_bodies(TickContext& context, Ride& ride) {
    EntityMovers movers{context};
    Pushes pushes;
    pushes.ride = ride;
    move_bodies(movers, context.player, context.settings, pushes,
                [&](const BlockedBodies& blocked) {
                    context.scene.move_all();
                    // Turning back changes the phase of a whole team, so it waits until every body
                    // has moved, and is skipped for a body whose team has already turned back.
                    blocked.for_each([&movers](const BlockedBodies::Entry& each) {
                        if (const EntityRef self = movers.owner_of(each.body);
                            self.state.phase == each.tag) {
                            self.send(&Behaviour::blocked);
                        }
                    });
                });
    context.events.turned += pushes.turned;
    ride = pushes.ride;
}

}  // namespace

BodyMove begin_move(TickContext& context, BodyId body) {
    const EntityRef self{context, context.level.owners[body]};
    GameScene& scene = context.scene;
    scene.move_only_up_to(body, context.before);
    const Pose from = scene.pose_at(body, context.before);
    const Pose to = scene.pose_at(body, self.now());
    const Motion& motion = self.entity.motion;
    const float degrees =
        motion.degrees_per_second && motion.kind == Motion::Kind::turns
            ? *motion.degrees_per_second *
                  static_cast<float>(self.now() - std::max(context.before, self.state.since))
            : to.degrees - from.degrees;
    return {scene.in_pose(body, from), scene.in_pose(body, to), context.level.bodies[body].hinge,
            degrees, to.degrees};
}

void move_bodies(TickContext& context, Ride& ride) {
    const Player& player = context.player;
    ride = {player.on_ground ? player.memory.underfoot.body : 0};
    if (!context.actor.noclip && next_mover(EntityMovers{context}, player, context.box(), 0) != 0) {
        move_nearby_bodies(context, ride);
    }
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
    const Pusher pusher{context.scene, 0, context.box(), margin_of(context.settings.model)};
    context.player.origin = pusher.pushed(start, way);
    if (context.state.movers_on_grid) {
        land_on_grid(context.scene, context.player.origin, start, context.box());
    }
}

bool is_in_the_way(const TickContext& context, BodyId body, const Pose& pose) {
    const PosedBody posed = context.scene.in_pose(
        body, {on_grid(pose.offset, context.state.movers_on_grid ? eighth : 1.0F / 128.0F)});
    const auto holds = [&](glm::vec3 origin, const Box& box) {
        return context.scene
            .sweep_body(posed, {origin, origin, grown(box, glm::vec3{1.0F / 64.0F})})
            .starts_solid;
    };
    bool holds_any = !context.actor.noclip && holds(context.player.origin, context.box());
    if (const DynamicView& view = context.scene.dynamic(); view.set != nullptr) {
        const Dynamics& dynamics = context.state.dynamics;
        view.set->for_each_in(
            grown(posed.bounds(), glm::vec3{1.0F}), layer::boxes, view.self, [&](Slot slot) {
                holds_any = holds_any || holds(dynamics[slot].position, dynamics[slot].box);
            });
    }
    return holds_any;
}

}  // namespace strafelab
