#include "game/placing.hpp"

#include "collision/free_spot.hpp"
#include "game/behaviours.hpp"
#include "movement/games/games.hpp"

namespace strafelab {
namespace {

void stand_at(TickContext& context, Spot spot) {
    end_touches_for_respawn(context);
    spot.origin = player_at(spot.origin, context.settings, context.scene).origin;
    context.state.gravity = 1.0F;
    place_player(context, spot);
}

/// A teleporter that the player arrives inside waits until it has been left.
void disarm_teleporters_here(TickContext& context) {
    const Sweep here{context.player.origin, context.player.origin, context.box()};
    const Box box = swept_bounds(here);
    context.level.bodies.for_each_in(Float4{box.min}, Float4{box.max}, [&](BodyId zone) {
        const EntityRef self{context, context.level.owners[zone]};
        const auto* teleporter = self.entity.as<Teleporter>();
        if (teleporter != nullptr && !teleporter->is_dormant &&
            context.scene.touch_of(zone, here)) {
            self.state.touched = self.now();
        }
    });
}

}  // namespace

void free_player(TickContext& context) {
    Player& player = context.player;
    if (is_in_solid(context.scene, player.origin, context.box(),
                    margin_of(context.settings.model))) {
        player.origin = nearest_free_spot(context.scene, player.origin, context.box(), long_reach)
                            .value_or(context.level.spawns.front().origin);
    }
}

void place_player(TickContext& context, const Spot& spot) {
    Player& player = context.player;
    const bool jump_armed = player.memory.jump_armed;
    player = {.origin = spot.origin};
    player.memory.jump_armed = jump_armed;
    context.state.arrival = {};
    context.state.carried = zero_vector;
    context.events.placed_facing = spot.yaw;
    free_player(context);
    disarm_teleporters_here(context);
}

void respawn(TickContext& context) {
    stand_at(context, context.level.spawns[static_cast<std::size_t>(context.state.spawn)]);
}

void return_to_course(TickContext& context) {
    const int passed = context.state.course.checkpoint;
    const CourseMark::Role wanted =
        passed == 0 ? CourseMark::Role::start : CourseMark::Role::checkpoint;
    for (const Entity& entity : context.level.entities) {
        const auto* mark = entity.as<CourseMark>();
        if (mark != nullptr && mark->role == wanted && (passed == 0 || mark->order == passed)) {
            stand_at(context, mark->resume);
            return;
        }
    }
    respawn(context);
}

void recover_player(TickContext& context) {
    (context.state.course.phase == Course::Phase::running ? return_to_course : respawn)(context);
}

}  // namespace strafelab
