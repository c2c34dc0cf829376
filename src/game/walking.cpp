#include "game/steps.hpp"
#include "movement/games/games.hpp"
#include "movement/games/step.hpp"
#include "movement/rules/half_steps.hpp"

#include <new>
#include <utility>

namespace strafelab {
namespace {

void apply_volumes(TickContext& context, VolumeEffects& effects) {
    // A ladder counts from a little above it.
    const Box box = moved(context.box(), context.player.origin);
    context.scene.for_each_zone(Float4{box.min - 2.0F * upward}, Float4{box.max}, [&](BodyId zone) {
        const EntityRef self{context, context.level.owners[zone]};
        self.entity.behaviour->apply_volume(self, effects);
    });
}

/// When the carrying ends, its velocity is added to the player's own.
void carry(TickContext& context, glm::vec3 velocity) {
    const glm::vec3 before = std::exchange(context.actor.carried, velocity);
    if (velocity != zero_vector) {
        carry_player(context, velocity);
    } else {
        context.player.velocity += before;
    }
}

/// A player on the ground is lifted only by more than gravity, and then clear of any ground test.
void blow_upward(TickContext& context, float lift, float gravity) {
    Player& player = context.player;
    if (player.on_ground && lift > gravity) {
        const GameRow& row = row_of(context.settings.model);
        const Sweep rise{player.origin, player.origin + (row.ground_reach + 0.25F) * upward,
                         context.box(), Blockers::all, row.margin};
        player.origin = context.scene.sweep(rise).end;
        player.on_ground = false;
    }
    player.velocity.z += player.on_ground ? 0.0F : lift * context.dt;
}

glm::vec3 floor_velocity(const TickContext& context, BodyId floor) {
    const Dynamics& dynamics = context.state.dynamics;
    if (const Slot slot = dynamics.empty() ? no_slot : dynamics.slot_of(floor); slot != no_slot) {
        return dynamics[slot].ridden_at == context.state.time ? dynamics[slot].ride_velocity
                                                              : zero_vector;
    }
    return velocity_of(floor, context.state, context.level);
}

/// Counts down one of a teleporter's after-effects, and returns whether it lasts for this tick.
bool lasts(float& timer, float dt) {
    const bool running = timer > 0.5F * dt;
    timer = running ? std::max(0.0F, timer - dt) : 0.0F;
    return running;
}

/// The settings as haste, flight and a `player_speedmod` change them.
Settings with_items(Settings settings, const Inventory& inventory, double now) {
    if (now < inventory.flight_until && !row_of(settings.model).is_quake3) {
        constexpr float full_key = 127.0F;
        settings.model = Model::quake3;
        settings.keys = {full_key, full_key, full_key};
    }
    if (now < inventory.haste_until) {
        const auto hasten = [](float& speed) { speed = speed * 13.0F / 10.0F; };
        hasten(settings.ground.max_speed);
        // Quake III's keys are shares of the top speed, and the other games' are speeds.
        if (!row_of(settings.model).is_quake3) {
            for (float* speed : {&settings.keys.forward_speed, &settings.keys.side_speed,
                                 &settings.thrust.forward, &settings.thrust.side}) {
                hasten(*speed);
            }
        }
    }
    settings.tick_rate /= inventory.time_scale;
    return settings;
}

/// The player's step on a map whose items change it.
[[gnu::noinline]] Events step_with_items(TickContext& context, Command command,
                                         Environment& environment) {
    constexpr float least_time_scale = 1.0F / 64.0F;
    Player& player = context.player;
    const Inventory& inventory = context.actor.inventory;
    if (inventory.time_scale < least_time_scale) {
        return {};
    }
    if (inventory.time_scale != 1.0F) {
        command.jump = command.jump && !inventory.jump_barred;
        command.crouch = command.crouch && !inventory.crouch_barred;
    }
    environment.flight = context.state.time < inventory.flight_until;
    environment.long_jump = inventory.long_jump;
    const Settings settings = with_items(context.settings, inventory, context.state.time);
    const glm::vec3 run = horizontal(player.velocity);
    const Events events = step(player, command, settings, context.scene, environment);
    // A model whose crouch takes time makes its own long jumps.
    if (inventory.long_jump && events.jumped && command.crouch &&
        !row_of(settings.model).has(rule::slow_duck)) {
        player.velocity = long_jump_velocity(run, command).value_or(player.velocity);
    }
    return events;
}

}  // namespace

void move_player(TickContext& context, const Command& command, const Ride& ride) {
    PlayerState& state = context.actor;
    Command allowed = command;
    VolumeEffects effects;
    effects.environment.gravity = context.level.gravity * state.gravity;
    if (state.arrival != Arrival{}) {
        allowed.forward = lasts(state.arrival.no_backing, context.dt)
                              ? std::max(command.forward, 0.0F)
                              : command.forward;
        if (lasts(state.arrival.held, context.dt)) {
            return;
        }
        effects.environment.knocked_back = lasts(state.arrival.knocked_back, context.dt);
    }
    if (context.level.has_volumes) {
        apply_volumes(context, effects);
    }
    if (context.level.has_owner(ride.body)) {
        const EntityRef floor{context, context.level.owners[ride.body]};
        floor.entity.behaviour->apply_floor(floor, effects);
    }
    if (!is_zero(effects.carry) || !is_zero(state.carried)) {
        carry(context, effects.carry);
    }
    if (effects.lift != 0.0F) {
        blow_upward(context, effects.lift,
                    context.settings.air.gravity * effects.environment.gravity);
    }

    // Made in place: copying the events that have just been written stalls the processor.
    new (&context.events.moves) Events(
        context.level.has_movement_items
            ? step_with_items(context, allowed, effects.environment)
            : step(context.player, allowed, context.settings, context.scene, effects.environment));

    const BodyId floor = context.player.memory.underfoot.body;
    if (floor != ride.body && takes_floor_velocity(context.settings)) {
        change_floor(context.player, context.settings, ride.velocity,
                     floor_velocity(context, floor));
    }
    const Contacts& contacts = context.events.moves.contacts;
    for (const Contact& contact : contacts) {
        // Once for each body, however many of its faces were met.
        if (context.level.has_owner(contact.body) &&
            &contact == std::ranges::find(contacts, contact.body, &Contact::body)) {
            EntityRef{context, context.level.owners[contact.body]}.send(&Behaviour::contact);
        }
    }
}

void fly(Player& player, const Command& command, float dt) {
    constexpr float speed = 800.0F;
    constexpr float response = 12.0F;
    const Axes view = view_axes(command.pitch, command.yaw);
    const float rise = (command.jump ? 1.0F : 0.0F) - (command.crouch ? 1.0F : 0.0F);
    const glm::vec3 wish =
        (command.forward * view.forward + command.side * view.right + rise * upward) * speed;
    player.velocity += (wish - player.velocity) * std::min(1.0F, response * dt);
    player.origin += player.velocity * dt;
}

}  // namespace strafelab
