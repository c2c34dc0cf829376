#include "game/placing.hpp"

#include "collision/free_spot.hpp"
#include "game/behaviours.hpp"
#include "movement/games/games.hpp"

namespace strafelab {
namespace {

void stand_at(Works& works, Spot spot) {
    end_touches_for_respawn(works);
    spot.origin = player_at(spot.origin, works.settings, works.scene).origin;
    works.state.gravity = 1.0F;
    place_player(works, spot);
}

/// A teleporter that the player arrives inside waits until it has been left.
void disarm_teleporters_here(Works& works) {
    const Sweep here{works.player.origin, works.player.origin, works.box()};
    const Box box = swept_bounds(here);
    works.level.bodies.for_each_in(Float4{box.min}, Float4{box.max}, [&](BodyId zone) {
        const Part part{works, works.level.owners[zone]};
        const auto* teleporter = part.machine.as<Teleporter>();
        if (teleporter != nullptr && !teleporter->takes_arrivals &&
            works.scene.touch_of(zone, here)) {
            part.state.touched = part.now();
        }
    });
}

}  // namespace

void free_player(Works& works) {
    Player& player = works.player;
    if (is_in_solid(works.scene, player.origin, works.box(), margin_of(works.settings.model))) {
        player.origin = nearest_free_spot(works.scene, player.origin, works.box(), long_reach)
                            .value_or(works.level.spawns.front().origin);
    }
}

void place_player(Works& works, const Spot& spot) {
    Player& player = works.player;
    const bool jump_armed = player.memory.jump_armed;
    player = {.origin = spot.origin};
    player.memory.jump_armed = jump_armed;
    works.state.arrival = {};
    works.state.carried = zero_vector;
    works.happenings.placed_facing = spot.yaw;
    free_player(works);
    disarm_teleporters_here(works);
}

void respawn(Works& works) {
    stand_at(works, works.level.spawns[static_cast<std::size_t>(works.state.spawn)]);
}

void return_to_course(Works& works) {
    const int passed = works.state.course.checkpoint;
    const CourseMark::Role wanted =
        passed == 0 ? CourseMark::Role::start : CourseMark::Role::checkpoint;
    for (const Machine& machine : works.level.machines) {
        const auto* mark = machine.as<CourseMark>();
        if (mark != nullptr && mark->role == wanted && (passed == 0 || mark->order == passed)) {
            stand_at(works, mark->resume);
            return;
        }
    }
    respawn(works);
}

void bring_back(Works& works) {
    (works.state.course.phase == Course::Phase::running ? return_to_course : respawn)(works);
}

}  // namespace strafelab
