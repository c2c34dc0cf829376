#include "game/shared_tick.hpp"

#include "movement/games/games.hpp"

#include <algorithm>
#include <cassert>
#include <new>

namespace strafelab {
namespace {

/// Calls `act(context)` with the activator as the player: the first one for 0, and a stand-in if
/// there is no such player.
template <class Act>
void act_for(SharedTick& tick, BodyId activator, const Act& act) {
    Dynamics& dynamics = tick.dynamics();
    const Slot slot = activator == 0 && !tick.players.empty() ? tick.players.front().slot
                                                              : dynamics.slot_of(activator);
    const bool is_player = slot != no_slot && dynamics[slot].layer != layer::crate;
    Participant nobody{.state = {.noclip = true}};
    Participant& player = is_player ? tick.players[dynamics[slot].player] : nobody;
    const glm::vec3 origin = player.state.player.origin;

    TickContext context = tick.context_for(player, tick.cache);
    act(context);
    tick.uses_left = context.uses_left;
    if (is_player) {
        follow_player(dynamics, slot, player.state, tick.settings,
                      player.state.player.origin != origin);
    }
}

void note_blocked(SharedTick& tick, BodyId mover, Slot blocker, std::uint8_t phase) {
    Dynamics& dynamics = tick.dynamics();
    dynamics.blocked.push_back({mover, dynamics[blocker].id, phase});
    if (dynamics[blocker].layer != layer::crate) {
        BodyId& first = tick.players[dynamics[blocker].player].squeezed_by;
        first = first != 0 ? first : mover;
    }
}

[[gnu::noinline]] void move_level_bodies(SharedTick& tick) {
    Participant nobody;
    TickContext context = tick.context_for(nobody, tick.cache);
    for (const BodyId body : tick.level.movers) {
        const EntityRef self{context, tick.level.owners[body]};
        if (!self.state.moving) {
            continue;
        }
        const Box& range = tick.level.bodies[body].range;
        bool is_near_any = false;
        tick.dynamics().set().for_each_in(grown(range, glm::vec3{rider_reach}), layer::boxes,
                                          no_slot,
                                          [&is_near_any](Slot /*slot*/) { is_near_any = true; });
        if (!is_near_any) {
            continue;
        }
        const BodyMove move = begin_move(context, body);
        if (const Slot blocker = shove_boxes(tick, context.scene, body, move, range,
                                             velocity_of(body, tick.world, tick.level));
            blocker != no_slot) {
            self.hold_back();
            note_blocked(tick, body, blocker, self.state.phase);
        }
    }
    // As in `move_bodies`, a team turns back only once, when all have moved.
    for (const BlockedMover& blocked : tick.dynamics().blocked) {
        act_for(tick, blocked.blocker, [&blocked](TickContext& own) {
            if (const EntityRef self{own, own.level.owners[blocked.mover]};
                self.state.phase == blocked.phase) {
                self.send(&Behaviour::blocked);
            }
        });
    }
}

/// Where this tick takes a user's mover.
Placement next_placement(const Mover& mover, float stride) {
    const glm::vec3 way = mover.to.position - mover.from.position;
    Placement next = mover.to;
    if (const float distance = glm::length(way); distance > stride) {
        next.position = mover.from.position + way * (stride / distance);
    }
    return next;
}

[[gnu::noinline]] void move_users_movers(SharedTick& tick) {
    Dynamics& dynamics = tick.dynamics();
    GameScene scene = tick.scene_for(no_slot);
    std::sort(dynamics.moving_movers.begin(), dynamics.moving_movers.end());
    for (const Slot slot : dynamics.moving_movers) {
        DynamicBody& body = dynamics[slot];
        if (!body.mover) {
            continue;
        }
        Mover& mover = *body.mover;
        const Placement next = next_placement(mover, body.mover_speed * tick.dt);
        const BodyMove move = move_of(mover, next, tick.world.movers_on_grid);
        const glm::vec3 velocity = (next.position - mover.from.position) / tick.dt;
        dynamics.show_mover(slot, move.to);
        if (const Slot blocker =
                shove_boxes(tick, scene, first_dynamic_body + slot, move, room_of(move), velocity);
            blocker != no_slot) {
            dynamics.show_mover(slot, move.from);
            note_blocked(tick, body.id, blocker, 0);
            continue;
        }
        mover.from = next;
        body.ride_velocity = velocity;
        body.ridden_at = tick.world.time;
        body.is_moving = mover.from != mover.to;
    }
    std::erase_if(dynamics.moving_movers, [&](Slot slot) { return !dynamics[slot].is_moving; });
}

void run_request(TickContext& context, const EntityRequest& request) {
    for (const EntityId id : context.level.groups[request.used]) {
        EntityRef{context, id}.use({});
    }
    if (request.shot != 0) {
        EntityRef{context, context.level.owners[request.shot]}.send(&Behaviour::shot);
    }
}

[[gnu::noinline]] void run_entities(SharedTick& tick) {
    for (const EntityRequest& request : tick.requests) {
        act_for(tick, request.activator,
                [&request](TickContext& context) { run_request(context, request); });
    }
    while (is_anything_due(tick.world)) {
        act_for(tick, tick.log != nullptr ? next_activator(tick.world, *tick.log) : 0,
                run_next_due);
    }
}

/// Adds what movers have done to the events of the player's own move.
void report_shoves(Participant& participant) {
    Events& moves = participant.events.moves;
    moves.turned = participant.events.turned;
    moves.squeezed_by = participant.squeezed_by;
    moves.squeezed = moves.squeezed || participant.squeezed_by != 0;
    if (participant.pushed_by.normal != zero_vector) {
        moves.contacts.add(participant.pushed_by);
    }
}

void take_turn(SharedTick& tick, Participant& participant, SceneCache& cache) {
    Dynamics& dynamics = tick.dynamics();
    TickContext context = tick.context_for(participant, cache);
    Player& player = context.player;
    GameEvents& events = participant.events;
    const Command& command = participant.input.command;
    if (participant.state.noclip) {
        fly(player, command, tick.dt);
        return;
    }
    const glm::vec3 from = player.origin;
    const bool was_placed = events.placed_facing.has_value();
    glm::vec3 pushing{0.0F};
    if (!dynamics.set().is_alone(participant.slot, dynamics[participant.slot].bounds())) {
        if (!tick.world.movers_on_grid) {
            player.origin = kept_apart(dynamics, participant.slot, context.scene,
                                       margin_of(tick.settings.model));
            follow_player(dynamics, participant.slot, participant.state, tick.settings, false);
        }
        pushing = push_crate(tick, context, command);
    }
    move_player(context, command, was_placed ? Ride{} : participant.ride);

    // A bump or a new box may have put the player elsewhere, touching nothing on the way.
    const bool is_placed = events.placed_facing && !was_placed;
    if (pushing != zero_vector && !is_placed) {
        const int axis = pushing.x != 0.0F ? 0 : 1;
        player.velocity[axis] = pushing[axis];
    }
    report_shoves(participant);
    follow_player(dynamics, participant.slot, participant.state, tick.settings, is_placed);
    const glm::vec3 reached = player.origin;
    touch_zones(context, is_placed ? reached : from + events.moves.displaced, command);
    if (player.origin != reached) {
        dynamics.put(participant.slot, player.origin, context.box(), true);
    }
    tick.uses_left = context.uses_left;
}

}  // namespace

TickContext SharedTick::context_for(Participant& player, SceneCache& with) const {
    TickContext context{world, player.state, settings, level, with, player.events, dt};
    context.before = before;
    context.uses_left = uses_left;
    context.log = log;
    context.harm = harm;
    context.items = items;
    if (player.slot == no_slot) {
        context.scene.see({&dynamics().set(), no_slot, layer::solids});
    } else {
        context.scene.see(dynamics().view_from(player.slot));
        context.activator = log != nullptr ? dynamics()[player.slot].id : 0;
    }
    return context;
}

GameScene SharedTick::scene_for(Slot slot) const {
    GameScene scene{level, world, cache, settings.model};
    scene.see(slot == no_slot ? DynamicView{&dynamics().set(), no_slot, layer::solids}
                              : dynamics().view_from(slot));
    return scene;
}

void follow_player(Dynamics& dynamics, Slot slot, const PlayerState& state,
                   const Settings& settings, bool was_placed) {
    const Box box = box_of(settings.body, state.player.crouched);
    if (state.noclip) {
        dynamics.wake_crates_near(dynamics[slot].bounds());
        dynamics.hide(slot);
    } else if (was_placed) {
        dynamics.put(slot, state.player.origin, box);
    } else {
        dynamics.move(slot, state.player.origin, box);
    }
}

void play_shared_tick(SharedTick& tick) {
    assert(tick.players.size() <= tick.player_caches.size());
    WorldState& world = tick.world;
    world.time += double{tick.dt};
    world.movers_on_grid = row_of(tick.settings.model).on_grid;
    world.dynamics.blocked.clear();
    for (Participant& participant : tick.players) {
        const Player& player = participant.state.player;
        new (&participant.events) GameEvents;  // An assignment would fill the unused contacts too.
        participant.ride = {player.on_ground ? player.memory.underfoot.body : 0};
        participant.squeezed_by = 0;
        participant.pushed_by = {};
        if (!participant.state.noclip) {
            run_clock(participant.state.course, tick.level.race, participant.input, tick.dt,
                      participant.events);
        }
    }

    if (!tick.level.movers.empty()) {
        move_level_bodies(tick);
    }
    if (!world.dynamics.moving_movers.empty()) {
        move_users_movers(tick);
    }
    if (!tick.requests.empty() || is_anything_due(world)) {
        run_entities(tick);
    }
    for (std::size_t turn = 0; turn < tick.players.size(); ++turn) {
        const std::size_t index = tick.backwards ? tick.players.size() - 1 - turn : turn;
        take_turn(tick, tick.players[index], tick.player_caches[index]);
    }
    if (!world.dynamics.awake_crates.empty()) {
        move_crates(tick);
    }
}

}  // namespace strafelab
