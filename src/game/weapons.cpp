// Quake III's rocket launcher, grenade launcher and plasma gun. In the `cpm` model they follow
// Defrag's rules for it.

#include "game/shooting.hpp"
#include "movement/games/step.hpp"
#include "movement/rules/tick.hpp"

#include <algorithm>

namespace strafelab {
namespace {

struct WeaponRow {
    float speed = 0.0F;
    float refire_ms = 0.0F;
    float splash = 0.0F;
    float radius = 0.0F;
    float fuse = 0.0F;  ///< Seconds.
};

/// In the order of `Weapon`. With none, the player has a gun that only shoots buttons and doors.
constexpr std::array<WeaponRow, weapon_count> weapon_rows{{{.refire_ms = 100},
                                                           {900, 800, 100, 120, 15},
                                                           {700, 800, 100, 150, 2.5F},
                                                           {2000, 100, 15, 20, 10}}};

constexpr std::size_t index_of(Weapon weapon) {
    return static_cast<std::size_t>(weapon);
}

bool has_promode_rules(const TickContext& context) {
    return context.settings.model == Model::cpm;
}

Hit sweep_missile(const TickContext& context, glm::vec3 from, glm::vec3 to) {
    return context.scene.sweep({from, to, {}, Blockers::visible, Margin::quake3});
}

/// Whether there is a clear line from a burst to the middle of a box, or to near one of its edges.
bool is_exposed(const TickContext& context, glm::vec3 burst, const Box& box) {
    constexpr std::array<glm::vec3, 5> offsets{
        {{0, 0, 0}, {15, 15, 0}, {15, -15, 0}, {-15, 15, 0}, {-15, -15, 0}}};
    return std::ranges::any_of(offsets, [&](glm::vec3 offset) {
        return sweep_missile(context, burst, centre(box) + offset).fraction == 1.0F;
    });
}

void knock_player(TickContext& context, const Missile& missile, glm::vec3 burst) {
    constexpr float strongest = 200.0F;
    Player& player = context.player;
    const WeaponRow& row = weapon_rows[index_of(missile.weapon)];
    const Box box = grown(moved(context.box(), glm::trunc(player.origin)), glm::vec3{1.0F});
    const float distance = glm::distance(burst, glm::clamp(burst, box.min, box.max));
    const float splash = missile.has_quad ? 3.0F * row.splash : row.splash;
    const float strength = std::min(strongest, std::floor(splash * (1.0F - distance / row.radius)));
    if (strength <= 0.0F || context.actor.noclip || !is_exposed(context, burst, box)) {
        return;
    }
    const float sideways =
        missile.weapon == Weapon::rocket && has_promode_rules(context) ? 1.2F : 1.0F;
    player.velocity += 5.0F * strength * unit(player.origin - burst + 24.0F * upward) *
                       glm::vec3{sideways, sideways, 1.0F};
    player.memory.ladder.held = zero_vector;
    context.events.blown = true;

    const float milliseconds = std::clamp(2.0F * strength, 50.0F, 200.0F);
    if (row_of(context.settings.model).is_quake3) {
        start_knockback_timer(player, static_cast<int>(milliseconds));
    } else if (context.actor.arrival.knocked_back == 0.0F) {
        context.actor.arrival.knocked_back = milliseconds / 1000.0F;
    }
}

/// `body` is what it has hit, if anything.
void burst(TickContext& context, Missile& missile, glm::vec3 place, BodyId body) {
    const Missile spent = std::exchange(missile, {});
    knock_player(context, spent, place);
    shoot_around(context, {.end = place, .body = body}, weapon_rows[index_of(spent.weapon)].radius);
    context.events.burst = place;
    context.events.is_small_burst = spent.weapon == Weapon::plasma;
}

/// The game rounds a burst to whole units, back toward where the shot came from.
glm::vec3 rounded_toward_muzzle(glm::vec3 point, glm::vec3 velocity) {
    return glm::trunc(point) + glm::vec3{glm::lessThan(velocity, zero_vector)};
}

void bounce(Missile& grenade, const Hit& hit) {
    constexpr float bounce_share = 0.65F;
    constexpr float rest_speed = 40.0F;
    glm::vec3& velocity = grenade.direction;
    velocity = bounce_share * glm::reflect(velocity, hit.normal);
    if (hit.starts_solid || (glm::length(velocity) < rest_speed && hit.normal.z > 0.2F)) {
        velocity = zero_vector;
    } else {
        grenade.position += hit.normal;
    }
}

/// A shot with no weapon hits at once, and pushes nothing.
void shoot_bullet(TickContext& context, glm::vec3 muzzle, glm::vec3 aim) {
    constexpr float range = 8192.0F;
    const Hit hit = sweep_missile(context, muzzle, muzzle + range * aim);
    shoot_markers(context, muzzle, hit.end);
    if (context.level.has_owner(hit.body) && context.level.owner_of(hit.body).is_shootable) {
        EntityRef{context, context.level.owners[hit.body]}.send(&Behaviour::shot);
    }
}

void fire_weapon(TickContext& context, const Command& command) {
    constexpr float pitch_limit = 87.890625F;
    constexpr float head_start = 0.05F;
    const Player& player = context.player;
    const Settings::Body& body = context.settings.body;
    const Inventory& inventory = context.actor.inventory;
    const Weapon weapon = inventory.held;
    glm::vec3 aim =
        view_axes(std::clamp(command.pitch, -pitch_limit, pitch_limit), command.yaw).forward;
    const float eye = (player.crouched ? body.crouch_eye_height : body.eye_height) - origin_height;
    const glm::vec3 muzzle = glm::trunc(glm::trunc(player.origin) + eye * upward + 14.0F * aim);
    if (weapon == Weapon::none) {
        shoot_bullet(context, muzzle, aim);
        return;
    }
    const WeaponRow& row = weapon_rows[index_of(weapon)];
    aim = weapon == Weapon::grenade ? unit(aim + 0.2F * upward) : aim;
    const float speed =
        weapon == Weapon::rocket && has_promode_rules(context) ? 1000.0F : row.speed;
    Missile& missile = new_missile(context.state, decltype(WorldState::missiles)::limit);
    missile = {muzzle, glm::trunc(speed * aim), row.fuse + head_start, weapon,
               context.state.time < inventory.quad_until};
    context.events.fired = true;
    move_missile(context, missile, head_start);
}

bool can_fire(const Inventory& inventory, Weapon weapon) {
    return inventory.owned[index_of(weapon)] && inventory.rounds[index_of(weapon)] > 0;
}

/// A weapon that has rounds, or none.
Weapon any_loaded_weapon(const Inventory& inventory) {
    for (const Weapon weapon : {Weapon::rocket, Weapon::plasma, Weapon::grenade}) {
        if (can_fire(inventory, weapon)) {
            return weapon;
        }
    }
    return Weapon::none;
}

}  // namespace

void run_weapons(TickContext& context, const Input& input) {
    constexpr float change_ms = 450.0F;
    Inventory& inventory = context.actor.inventory;
    float& clock = inventory.weapon_clock;
    if (can_fire(inventory, input.weapon)) {
        inventory.wanted = input.weapon;
    }
    if (clock > 0.0F) {
        clock -= row_of(context.settings.model).whole_milliseconds
                     ? static_cast<float>(tick_milliseconds(context.settings))
                     : 1000.0F * context.dt;
    }
    if (clock > 0.0F) {
        return;
    }
    if (!can_fire(inventory, inventory.wanted)) {
        inventory.wanted = any_loaded_weapon(inventory);
    }
    if (std::exchange(inventory.held, inventory.wanted) != inventory.wanted &&
        !has_promode_rules(context)) {
        clock += change_ms;
    } else if (input.fire) {
        const std::size_t held = index_of(inventory.held);
        const float refire = weapon_rows[held].refire_ms;
        clock += context.state.time < inventory.haste_until ? std::trunc(refire / 1.3F) : refire;
        int& rounds = inventory.rounds[held];
        rounds -= rounds > 0 && rounds != Inventory::endless ? 1 : 0;
        fire_weapon(context, input.command);
    } else {
        clock = 0.0F;
    }
}

void move_missile(TickContext& context, Missile& missile, float seconds) {
    constexpr float grenade_gravity = 800.0F;
    const bool is_grenade = missile.weapon == Weapon::grenade;
    const glm::vec3 from = missile.position;
    missile.life -= seconds;
    if (missile.direction != zero_vector) {
        const glm::vec3 fall = (is_grenade ? grenade_gravity * seconds : 0.0F) * upward;
        const Hit hit =
            sweep_missile(context, from, from + (missile.direction - 0.5F * fall) * seconds);
        missile.position = hit.starts_solid ? from : hit.end;
        missile.direction -= hit.fraction * fall;
        shoot_markers(context, from, missile.position);
        if (hit.fraction < 1.0F || hit.starts_solid) {
            const bool is_target =
                context.level.has_owner(hit.body) && context.level.owner_of(hit.body).is_shootable;
            if (hit.contents == Contents::sky) {
                missile = {};
            } else if (is_grenade && !is_target) {
                bounce(missile, hit);
            } else {
                burst(context, missile, rounded_toward_muzzle(missile.position, missile.direction),
                      hit.body);
            }
        }
    }
    if (missile.weapon != Weapon::none && double{missile.life} <= on_time) {
        burst(context, missile, glm::trunc(missile.position), 0);
    }
}

}  // namespace strafelab
