// What acts on the player: teleporters, pads, deaths and fields.

#include "collision/brush.hpp"
#include "level/classes.hpp"
#include "movement/rules/stance.hpp"

#include <algorithm>

namespace strafelab {
namespace {

/// A `trigger_hurt` that deals this much at once would kill.
constexpr float deadly_damage = 100.0F;

constexpr float fastest_push = 1e5F;

bool is_used(const Keys& keys) {
    return keys.classname().starts_with("target_");
}

/// Adds a machine that acts on a player in its zone or, if it is a `target_`, when it is used.
/// Returns null, and leaves the entity idle, if there is no `kind` or no zone.
Machine* add_effect(Workshop& shop, const Keys& keys, Shape shape,
                    std::optional<Machine::Kind> kind) {
    if (!kind || (shape.solids.empty() && !is_used(keys))) {
        shop.show(std::move(shape));
        shop.leave_idle(keys);
        return nullptr;
    }
    Machine& machine = shop.add(keys, std::move(*kind));
    if (!is_used(keys)) {
        shop.give_trigger_zone(std::move(shape));
    }
    return &machine;
}

/// Release 1.0 went by the destination's class, and not by the map's game.
Dialect style_of(const Keys& keys, const Entity& destination, Edition edition) {
    if (edition != Edition::first || keys.classname() == "misc_teleporter") {
        return keys.classname() == "misc_teleporter" ? Dialect::quake2 : keys.game();
    }
    return destination.classname == "info_teleport_destination" ? Dialect::quake : Dialect::quake3;
}

/// A game's teleporter, which sets the player down a little above the entity `there`.
Teleporter teleporter_to(const Keys& there, Dialect style) {
    const auto lifted = [&there](float lift) {
        return Spot{there.origin() + lift * upward, there.angles().y};
    };
    switch (style) {
    case Dialect::quake:
        return {.destination =
                    lifted(there.classname() == "info_teleport_destination" ? 27.0F : 1.0F),
                .speed = 300.0F,
                .arrival = {.no_backing = 0.7F},
                .fires = true};
    case Dialect::quake2:
        return {.destination = lifted(10.0F), .arrival = {.held = 0.16F}};
    case Dialect::quake3:
        return {.destination = lifted(1.0F), .speed = 400.0F, .arrival = {.knocked_back = 0.16F}};
    case Dialect::source:
        return {.destination = lifted(origin_height), .keeps_velocity = true};
    case Dialect::half_life:
        break;
    }
    return {.destination = lifted(origin_height + 1.0F)};
}

std::optional<Machine::Kind> teleporter_of(Workshop& shop, const Keys& keys) {
    const Entity* destination = shop.destination(keys);
    if (destination == nullptr) {
        return std::nullopt;
    }
    const Edition edition = shop.level().edition;
    const Dialect style = style_of(keys, *destination, edition);
    const bool is_for_others =
        style != Dialect::source && style == keys.game() && keys.flag(keys.by_game(0U, 0U, 1U, 2U));
    if (is_for_others && !is_used(keys)) {
        return std::nullopt;
    }
    const Keys there = shop.entities().keys_of(*destination);
    Teleporter teleporter = teleporter_to(there, style);
    teleporter.is_dormant = style == Dialect::quake && keys.is_named();
    teleporter.takes_arrivals = teleporter.is_dormant && edition != Edition::first;
    const Entity* landmark = shop.entities().named(keys.text("landmark")).first_point;
    if (style == Dialect::source && landmark != nullptr) {
        teleporter.shift = there.origin() - shop.entities().keys_of(*landmark).origin();
    }
    return teleporter;
}

/// The top of the arc, from the pad; none, with a warning, if there is no such thing.
std::optional<glm::vec3> apex_of(Workshop& shop, const Keys& keys, glm::vec3 pad) {
    const Entity* target = shop.destination(keys);
    if (target == nullptr) {
        return std::nullopt;
    }
    const glm::vec3 apex = shop.entities().keys_of(*target).origin() - pad;
    if (apex.z <= 0.0F) {
        shop.skip_for_target(keys, "is not above it");
        return std::nullopt;
    }
    return apex;
}

std::optional<Machine::Kind> pad_of(Workshop& shop, const Keys& keys, const Box& bounds) {
    const bool has_target = !keys.text("target").empty();
    const bool has_direction = keys.angles() != zero_vector;
    // A Quake pad with no direction stops the player, which a slip in its target cannot have meant.
    const bool lost_target = has_target && !has_direction && shop.level().edition != Edition::first;
    if (is_used(keys) ? has_target
                      : keys.in(Dialect::quake3) || lost_target ||
                            shop.entities().named(keys.text("target")).first != nullptr) {
        const std::optional<glm::vec3> apex =
            apex_of(shop, keys, is_used(keys) ? keys.origin() : centre(bounds));
        return apex ? std::optional{Pad{.apex = apex}} : std::nullopt;
    }
    if (is_used(keys)) {
        return Pad{keys.direction() *
                   std::clamp(keys.nonzero("speed", 1000.0F), -fastest_push, fastest_push)};
    }
    const float speed =
        std::clamp(10.0F * keys.nonzero("speed", 1000.0F), -fastest_push, fastest_push);
    const float cap = keys.in(Dialect::quake) ? 2000.0F : fastest_push;
    return Pad{.velocity =
                   has_direction ? glm::clamp(keys.direction() * speed, -cap, cap) : zero_vector,
               .once = keys.flag(1)};
}

void add_half_life_push(Workshop& shop, const Keys& keys) {
    const glm::vec3 velocity =
        keys.direction() * std::clamp(keys.speed(100.0F), -fastest_push, fastest_push);
    const Pad shove{
        .velocity = velocity, .once = true, .across = {.adds = true}, .up = {.adds = true}};
    const Machine::Kind kind = keys.flag(keys.in(Dialect::source) ? 128 : 1)
                                   ? Machine::Kind{shove}
                                   : Field{.wind = velocity};
    if (Machine* machine = add_effect(shop, keys, shop.shape(keys, Role::volume), kind)) {
        machine->toggles = true;
        machine->starts_off = keys.flag(2);
    }
}

}  // namespace

void add_teleporter(Workshop& shop, const Keys& keys) {
    const Entities::Named& own = shop.entities().named(keys.text("targetname"));
    if (is_used(keys) && keys.text("target").empty() && own.is_destination && !own.is_fired) {
        return;  // It only marks the place.
    }
    // Quake II's teleporter is a point; its pad is a box of this size.
    const bool is_point = keys.classname() == "misc_teleporter";
    const Box pad = moved({{-8, -8, 8}, {8, 8, 24}}, is_point ? keys.origin() : zero_vector);
    Shape shape =
        is_point ? Shape{{Solid{solid_box(pad)}}, {}, pad} : shop.shape(keys, Role::volume);
    const bool can_work = !shape.solids.empty() || is_used(keys);
    add_effect(shop, keys, std::move(shape), can_work ? teleporter_of(shop, keys) : std::nullopt);
}

void add_push(Workshop& shop, const Keys& keys) {
    if (keys.in(Dialect::half_life)) {
        add_half_life_push(shop, keys);
        return;
    }
    Shape shape = shop.shape(keys, Role::volume);
    const auto kind =
        !shape.solids.empty() || is_used(keys) ? pad_of(shop, keys, shape.bounds) : std::nullopt;
    add_effect(shop, keys, std::move(shape), kind);
}

void add_velocity_pad(Workshop& shop, const Keys& keys) {
    const auto part = [&keys](unsigned own_way, std::string_view key, unsigned mirrors) {
        const float speed = std::clamp(keys.number(key, 0.0F), -fastest_push, fastest_push);
        return PadPart{keys.flag(own_way) ? std::optional{speed} : std::nullopt,
                       keys.flag(2 * own_way), keys.flag(mirrors)};
    };
    Shape shape = shop.shape(keys, Role::volume);
    Pad pad{.across = part(1, "speed", 16),
            .up = part(4, "count", 32),
            .never_reverses = keys.flag(64)};
    const bool needs_apex = !pad.across.own_way || !pad.up.own_way;
    if (needs_apex && !shape.solids.empty() &&
        (!keys.text("target").empty() || !keys.flag(1 | 4))) {
        pad.apex = apex_of(shop, keys, centre(shape.bounds));
    }
    // A part that has nothing to go by is left as it is.
    for (PadPart* each : {&pad.across, &pad.up}) {
        each->adds = each->adds || (!pad.apex && !each->own_way);
    }
    add_effect(shop, keys, std::move(shape),
               pad.apex || keys.flag(1 | 4) ? std::optional{pad} : std::nullopt);
}

void add_speed_change(Workshop& shop, const Keys& keys) {
    SpeedChange change{.speed =
                           std::clamp(keys.nonzero("speed", 100.0F), -fastest_push, fastest_push),
                       .is_percentage = keys.flag(1),
                       .adds = keys.flag(2)};
    glm::vec3 direction{0.0F};
    for (int axis = 0; axis < 3; ++axis) {
        const unsigned plus = 4U << (2 * axis);
        change.axes[axis] = keys.flag(plus | 2 * plus) ? 1.0F : 0.0F;
        direction[axis] = (keys.flag(plus) ? 1.0F : 0.0F) - (keys.flag(2 * plus) ? 1.0F : 0.0F);
    }
    change.direction = keys.flag(256) ? std::optional{unit(direction)} : std::nullopt;
    shop.add(keys, change);
}

void add_hurt(Workshop& shop, const Keys& keys) {
    const bool starts_off = !is_used(keys) && keys.flag(keys.by_game(0U, 1U, 1U, 2U));
    const bool deadly = is_used(keys) || keys.number(keys.in(Dialect::source) ? "damage" : "dmg",
                                                     5.0F) >= deadly_damage;
    const bool can_work = deadly && !(starts_off && shop.level().edition == Edition::first);
    if (Machine* machine = add_effect(shop, keys, shop.shape(keys, Role::volume),
                                      can_work ? std::optional{Death{}} : std::nullopt)) {
        machine->starts_off = starts_off;
        machine->toggles = !is_used(keys) && keys.by_game(false, keys.flag(2), keys.flag(2), true);
    }
}

void add_gravity(Workshop& shop, const Keys& keys) {
    const float factor = keys.in(Dialect::quake2) ? std::trunc(keys.number("gravity", 1.0F))
                                                  : keys.nonzero("gravity", 1.0F);
    add_effect(shop, keys, shop.shape(keys, Role::volume),
               GravityChange{std::clamp(factor, -100.0F, 100.0F)});
}

void add_friction(Workshop& shop, const Keys& keys) {
    add_effect(shop, keys, shop.shape(keys, Role::volume),
               Field{.grip = std::clamp(keys.number("modifier", 100.0F) / 100.0F, 0.0F, 100.0F)});
}

}  // namespace strafelab
