#include "game/walking.hpp"

#include "game/behaviours.hpp"
#include "movement/games/games.hpp"
#include "movement/games/step.hpp"

namespace strafelab {
namespace {

/// What the zones that the player is in, and the floor, do for this tick.
struct Influences {
    Surroundings surroundings;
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

void feel_fields(const Works& works, Influences& felt) {
    const glm::vec3 origin = works.player.origin;
    const Box box = works.box();
    // A ladder counts from a little above, so that it can be got on and off at the top.
    const Box with_toes{box.min - 2.0F * upward, box.max};
    works.scene.for_each_zone(
        Float4{origin + with_toes.min}, Float4{origin + with_toes.max}, [&](BodyId zone) {
            const Machine& machine = works.level.owner_of(zone);
            const MachineState& state = works.state.machines[works.level.owners[zone]];
            const auto* field = machine.as<Field>();
            const auto* ladder = machine.as<LadderSpace>();
            if (ladder != nullptr && works.scene.touch_of(zone, {origin, origin, with_toes})) {
                felt.surroundings.ladder = ladder_zone(*ladder, origin, box);
                if (auto& volumes = felt.surroundings.ladder_volumes;
                    !volumes.has(ladder->whole.get())) {
                    volumes.add(ladder->whole.get());
                }
            } else if (field != nullptr && !state.off && !state.gone &&
                       !is_locked(machine, works) &&
                       works.scene.touch_of(zone, {origin, origin, box})) {
                felt.surroundings.grip = field->grip != 1.0F ? field->grip : felt.surroundings.grip;
                felt.surroundings.current =
                    works.player.water_level > 0 && field->current != zero_vector
                        ? field->current
                        : felt.surroundings.current;
                felt.carry += horizontal(field->wind);
                felt.lift += field->wind.z;
            }
        });
}

void feel_floor(const Works& works, BodyId body, Influences& felt) {
    const auto* belt = works.level.owner_of(body).as<Conveyor>();
    if (belt != nullptr && belt->is_current) {
        felt.surroundings.current += belt->velocity;
    } else if (belt != nullptr) {
        const bool reversed = works.state.machines[works.level.owners[body]].off;
        felt.carry += horizontal(reversed ? -belt->velocity : belt->velocity);
    }
}

/// When the carrying ends, its velocity is added to the player's own.
void carry(Works& works, glm::vec3 velocity) {
    const glm::vec3 before = std::exchange(works.state.carried, velocity);
    if (velocity != zero_vector) {
        carry_player(works, velocity);
    } else {
        works.player.velocity += before;
    }
}

/// A player on the ground is lifted only by more than gravity, and then clear of any ground test.
void blow_upward(Works& works, float lift, float gravity) {
    Player& player = works.player;
    if (player.on_ground && lift > gravity) {
        const GameRow& row = row_of(works.settings.model);
        const Sweep rise{player.origin, player.origin + (row.ground_reach + 0.25F) * upward,
                         works.box(), Blockers::all, row.margin};
        player.origin = works.scene.sweep(rise).end;
        player.on_ground = false;
    }
    player.velocity.z += player.on_ground ? 0.0F : lift * works.dt;
}

/// Counts down one of a teleporter's after-effects, and returns whether it lasts for this tick.
bool lasts(float& timer, float dt) {
    const bool running = timer > 0.5F * dt;
    timer = running ? std::max(0.0F, timer - dt) : 0.0F;
    return running;
}

}  // namespace

void move_player(Works& works, const Command& command, const Ride& ride) {
    GameState& state = works.state;
    Command allowed = command;
    Influences felt{{.gravity = works.level.gravity * state.gravity}};
    if (state.arrival != Arrival{}) {
        allowed.forward = lasts(state.arrival.no_backing, works.dt)
                              ? std::max(command.forward, 0.0F)
                              : command.forward;
        if (lasts(state.arrival.held, works.dt)) {
            return;
        }
        felt.surroundings.knocked_back = lasts(state.arrival.knocked_back, works.dt);
    }
    if (works.level.has_fields) {
        feel_fields(works, felt);
    }
    if (ride.body != 0) {
        feel_floor(works, ride.body, felt);
    }
    if (felt.carry != zero_vector || state.carried != zero_vector) {
        carry(works, felt.carry);
    }
    if (felt.lift != 0.0F) {
        blow_upward(works, felt.lift, works.settings.air.gravity * felt.surroundings.gravity);
    }

    works.happenings.moves =
        step(works.player, allowed, works.settings, works.scene, felt.surroundings);

    const BodyId floor = works.player.memory.underfoot.body;
    if (floor != ride.body && row_of(works.settings.model).keeps_mover_speed) {
        change_rides(works.player, ride.velocity, velocity_of(floor, state, works.level));
    }
    const Contacts& contacts = works.happenings.moves.contacts;
    for (const Contact& contact : contacts) {
        // Once for each body, however many of its faces were met.
        if (contact.body != 0 &&
            &contact == std::ranges::find(contacts, contact.body, &Contact::body)) {
            bump({works, works.level.owners[contact.body]});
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
