#include "collision/free_spot.hpp"
#include "game/steps.hpp"
#include "movement/games/games.hpp"

#include <algorithm>
#include <cassert>

namespace strafelab {
namespace {

/// Whether all that an entity does when it fires is to move the player or change their gravity.
bool only_moves_player(const Entity& sender, const Level& level) {
    const std::vector<EntityId>& targets = level.groups[sender.target];
    return !targets.empty() && sender.killtarget == 0 &&
           std::ranges::all_of(targets, [&level](EntityId id) {
               return level.entities[id].zone == 0 && level.entities[id].traits.moves_player;
           });
}

/// The player leaves every trigger now, and boosts that are still on their way are dropped, so that
/// none reaches the player at the spawn point.
void end_touches_for_respawn(TickContext& context) {
    WorldState& state = context.state;
    for (EntityId id = state.first_due; id != no_entity;) {
        const EntityRef self{context, id};
        // An entity that acts may change the queue, so start again.
        const bool is_theirs =
            context.log == nullptr || context.log->activators[id] == context.activator;
        id = is_theirs && self.entity.behaviour->before_respawn(self) ? state.first_due
                                                                      : self.state.next_due;
    }
    state.firings.remove_if([&context](const Firing& firing) {
        return firing.activator == context.activator &&
               only_moves_player(context.level.entities[firing.entity], context.level);
    });
}

void stand_at(TickContext& context, Spot spot) {
    end_touches_for_respawn(context);
    spot.origin = player_at(spot.origin, context.settings, context.scene).origin;
    context.actor.gravity = 1.0F;
    context.actor.inventory = {};
    context.actor.health = {
        .bonus_since = context.level.dialect == Dialect::quake3 ? context.state.time : 0.0};
    place_player(context, spot);
}

const Spawn& spawn_in_use(const TickContext& context) {
    assert(static_cast<std::size_t>(context.actor.spawn) < context.level.spawns.size());
    return context.level.spawns[static_cast<std::size_t>(context.actor.spawn)];
}

/// The player starts with nothing but what their spawn point hands out, wherever they are put.
void start_at(TickContext& context, const Spot& spot) {
    stand_at(context, spot);
    if (const EntityId id = spawn_in_use(context).entity; id != no_entity) {
        EntityRef{context, id}.think_in(0.0F);
    }
}

/// The player keeps their items, which they may need for the rest of the course.
void resume_at(TickContext& context, const Spot& spot) {
    const Inventory inventory = context.actor.inventory;
    const double suit_until = context.actor.health.suit_until;
    stand_at(context, spot);
    context.actor.inventory = inventory;
    context.actor.inventory.time_scale = 1.0F;
    context.actor.health.suit_until = suit_until;
}

void tell_zones_of_arrival(TickContext& context) {
    const Sweep here{context.player.origin, context.player.origin, context.box()};
    const Box box = swept_bounds(here);
    context.level.bodies.for_each_in(Float4{box.min}, Float4{box.max}, [&](BodyId zone) {
        if (context.level.bodies[zone].is_zone && context.scene.touch_of(zone, here)) {
            EntityRef{context, context.level.owners[zone]}.send(&Behaviour::player_placed);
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
    context.actor.arrival = {};
    context.actor.carried = zero_vector;
    context.events.placed_facing = spot.yaw;
    free_player(context);
    tell_zones_of_arrival(context);
}

void move_keeping_speed(TickContext& context, glm::vec3 origin) {
    const glm::vec3 velocity = context.player.velocity;
    place_player(context, {origin});
    context.player.velocity = velocity;
    context.events.teleported = context.events.kept_view = true;
}

void respawn(TickContext& context) {
    start_at(context, spawn_in_use(context));
}

void return_to_course(TickContext& context) {
    using Role = CourseMark::Role;
    const Course course = context.actor.course;
    const Role role = course.checkpoint > 0 ? Role::checkpoint : Role::stage;
    const int reached = course.checkpoint > 0 ? course.checkpoint : course.stage;
    std::optional<Spot> start;
    std::optional<Spot> latest;
    int latest_order = 0;
    for (const CourseMark& mark : context.level.race.marks) {
        if (mark.track != course.track || !mark.resume) {
            continue;
        }
        if (mark.role == Role::start && !start) {
            start = mark.resume;
        } else if (mark.role == role && !mark.is_in_air && mark.order <= reached &&
                   mark.order > latest_order) {
            latest = mark.resume;
            latest_order = mark.order;
        }
    }
    if (latest) {
        resume_at(context, *latest);
    } else if (start) {
        start_at(context, *start);
    } else {
        respawn(context);
    }
}

void recover_player(TickContext& context) {
    (context.actor.course.phase == Course::Phase::running ? return_to_course : respawn)(context);
}

}  // namespace strafelab
