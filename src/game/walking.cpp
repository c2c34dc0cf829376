#include "game/walking.hpp"

#include "game/behaviours.hpp"
#include "movement/games/games.hpp"
#include "movement/games/step.hpp"

namespace strafelab {
namespace {

/// What the zones that the player is in, and the floor, do for this tick.
struct VolumeEffects {
    Environment environment;
    glm::vec3 carry{0.0F};
    float lift = 0.0F;  ///< Units/s² upward.
};

LadderZone ladder_zone(const LadderSpace& ladder, glm::vec3 origin, const Box& box) {
    const float along = glm::dot(origin, ladder.outward);
    const float half = glm::dot(glm::abs(ladder.outward), box.max);
    if (ladder.is_two_sided && along < 0.5F * (ladder.back + ladder.front)) {
        return {-ladder.outward, ladder.front - along - half};
    }
    return {ladder.outward, along - half - ladder.back};
}

void apply_volumes(const TickContext& context, VolumeEffects& effects) {
    const glm::vec3 origin = context.player.origin;
    const Box box = context.box();
    // A ladder counts from a little above, so that it can be got on and off at the top.
    const Box with_toes{box.min - 2.0F * upward, box.max};
    context.scene.for_each_zone(
        Float4{origin + with_toes.min}, Float4{origin + with_toes.max}, [&](BodyId zone) {
            const Entity& entity = context.level.owner_of(zone);
            const EntityState& state = context.state.entities[context.level.owners[zone]];
            const auto* field = entity.as<Volume>();
            const auto* ladder = entity.as<LadderSpace>();
            if (ladder != nullptr && context.scene.touch_of(zone, {origin, origin, with_toes})) {
                effects.environment.ladder = ladder_zone(*ladder, origin, box);
                if (auto& volumes = effects.environment.ladder_volumes;
                    !volumes.has(ladder->whole.get())) {
                    volumes.add(ladder->whole.get());
                }
            } else if (field != nullptr && !state.off && !state.gone &&
                       !is_locked(entity, context) &&
                       context.scene.touch_of(zone, {origin, origin, box})) {
                effects.environment.grip =
                    field->grip != 1.0F ? field->grip : effects.environment.grip;
                effects.environment.current =
                    context.player.water_level > 0 && field->current != zero_vector
                        ? field->current
                        : effects.environment.current;
                effects.carry += horizontal(field->wind);
                effects.lift += field->wind.z;
            }
        });
}

void apply_conveyor(const TickContext& context, BodyId body, VolumeEffects& effects) {
    const auto* belt = context.level.owner_of(body).as<Conveyor>();
    if (belt != nullptr && belt->is_current) {
        effects.environment.current += belt->velocity;
    } else if (belt != nullptr) {
        const bool reversed = context.state.entities[context.level.owners[body]].off;
        effects.carry += horizontal(reversed ? -belt->velocity : belt->velocity);
    }
}

/// When the carrying ends, its velocity is added to the player's own.
void carry(TickContext& context, glm::vec3 velocity) {
    const glm::vec3 before = std::exchange(context.state.carried, velocity);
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

/// Counts down one of a teleporter's after-effects, and returns whether it lasts for this tick.
bool lasts(float& timer, float dt) {
    const bool running = timer > 0.5F * dt;
    timer = running ? std::max(0.0F, timer - dt) : 0.0F;
    return running;
}

}  // namespace

void move_player(TickContext& context, const Command& command, const Ride& ride) {
    GameState& state = context.state;
    Command allowed = command;
    VolumeEffects effects{{.gravity = context.level.gravity * state.gravity}};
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
    if (ride.body != 0) {
        apply_conveyor(context, ride.body, effects);
    }
    if (effects.carry != zero_vector || state.carried != zero_vector) {
        carry(context, effects.carry);
    }
    if (effects.lift != 0.0F) {
        blow_upward(context, effects.lift,
                    context.settings.air.gravity * effects.environment.gravity);
    }

    context.events.moves =
        step(context.player, allowed, context.settings, context.scene, effects.environment);

    const BodyId floor = context.player.memory.underfoot.body;
    if (floor != ride.body && row_of(context.settings.model).keeps_mover_speed) {
        change_rides(context.player, ride.velocity, velocity_of(floor, state, context.level));
    }
    const Contacts& contacts = context.events.moves.contacts;
    for (const Contact& contact : contacts) {
        // Once for each body, however many of its faces were met.
        if (contact.body != 0 &&
            &contact == std::ranges::find(contacts, contact.body, &Contact::body)) {
            on_player_contact({context, context.level.owners[contact.body]});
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
