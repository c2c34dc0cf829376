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

bool is_used(const EntityKeys& keys) {
    return keys.classname().starts_with("target_");
}

/// Adds an entity that acts on a player in its zone or, if it is a `target_`, when it is used.
/// Returns null, and leaves the entity idle, if there is no `kind` or no zone.
Entity* add_effect(LevelBuilder& builder, const EntityKeys& keys, Shape shape,
                   std::optional<Entity::Kind> kind) {
    if (!kind || (shape.solids.empty() && !is_used(keys))) {
        builder.show(std::move(shape));
        builder.count_as_not_run(keys);
        return nullptr;
    }
    Entity& entity = builder.add(keys, std::move(*kind));
    if (!is_used(keys)) {
        builder.give_trigger_zone(std::move(shape));
    }
    return &entity;
}

/// A game's teleporter, which sets the player down a little above the entity `there`.
Teleporter teleporter_to(const EntityKeys& there, Dialect style) {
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

std::optional<Entity::Kind> teleporter_of(LevelBuilder& builder, const EntityKeys& keys) {
    const MapEntity* destination = builder.destination(keys);
    if (destination == nullptr) {
        return std::nullopt;
    }
    const Dialect style = keys.classname() == "misc_teleporter" ? Dialect::quake2 : keys.game();
    const bool is_for_others =
        style != Dialect::source && style == keys.game() && keys.flag(keys.by_game(0U, 0U, 1U, 2U));
    if (is_for_others && !is_used(keys)) {
        return std::nullopt;
    }
    const EntityKeys there = builder.map_entities().keys_of(*destination);
    Teleporter teleporter = teleporter_to(there, style);
    teleporter.is_dormant = style == Dialect::quake && keys.is_named();
    const MapEntity* landmark = builder.map_entities().named(keys.text("landmark")).first_point;
    if (style == Dialect::source && landmark != nullptr) {
        teleporter.shift = there.origin() - builder.map_entities().keys_of(*landmark).origin();
    }
    return teleporter;
}

/// The top of the arc, from the pad; none, with a warning, if there is no such thing.
std::optional<glm::vec3> apex_of(LevelBuilder& builder, const EntityKeys& keys, glm::vec3 pad) {
    const MapEntity* target = builder.destination(keys);
    if (target == nullptr) {
        return std::nullopt;
    }
    const glm::vec3 apex = builder.map_entities().keys_of(*target).origin() - pad;
    if (apex.z <= 0.0F) {
        builder.skip_for_target(keys, "is not above it");
        return std::nullopt;
    }
    return apex;
}

std::optional<Entity::Kind> pad_of(LevelBuilder& builder, const EntityKeys& keys,
                                   const Box& bounds) {
    const bool has_target = !keys.text("target").empty();
    const bool has_direction = keys.angles() != zero_vector;
    // A Quake pad with no direction stops the player, which a slip in its target cannot have meant.
    const bool lost_target = has_target && !has_direction;
    if (is_used(keys) ? has_target
                      : keys.in(Dialect::quake3) || lost_target ||
                            builder.map_entities().named(keys.text("target")).first != nullptr) {
        const std::optional<glm::vec3> apex =
            apex_of(builder, keys, is_used(keys) ? keys.origin() : centre(bounds));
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

void add_half_life_push(LevelBuilder& builder, const EntityKeys& keys) {
    const glm::vec3 velocity =
        keys.direction() * std::clamp(keys.speed(100.0F), -fastest_push, fastest_push);
    const Pad shove{
        .velocity = velocity, .once = true, .across = {.adds = true}, .up = {.adds = true}};
    const Entity::Kind kind = keys.flag(keys.in(Dialect::source) ? 128 : 1)
                                  ? Entity::Kind{shove}
                                  : Volume{.wind = velocity};
    if (Entity* entity = add_effect(builder, keys, builder.shape(keys, Role::volume), kind)) {
        entity->toggles = true;
        entity->starts_off = keys.flag(2);
    }
}

}  // namespace

void add_teleporter(LevelBuilder& builder, const EntityKeys& keys) {
    const MapEntities::Named& own = builder.map_entities().named(keys.text("targetname"));
    if (is_used(keys) && keys.text("target").empty() && own.is_destination && !own.is_fired) {
        return;  // It only marks the place.
    }
    // Quake II's teleporter is a point; its pad is a box of this size.
    const bool is_point = keys.classname() == "misc_teleporter";
    const Box pad = moved({{-8, -8, 8}, {8, 8, 24}}, is_point ? keys.origin() : zero_vector);
    Shape shape{.bounds = pad};
    if (is_point) {
        shape.solids.push_back({solid_box(pad)});
    } else {
        shape = builder.shape(keys, Role::volume);
    }
    const bool can_work = !shape.solids.empty() || is_used(keys);
    add_effect(builder, keys, std::move(shape),
               can_work ? teleporter_of(builder, keys) : std::nullopt);
}

void add_push(LevelBuilder& builder, const EntityKeys& keys) {
    if (keys.in(Dialect::half_life)) {
        add_half_life_push(builder, keys);
        return;
    }
    Shape shape = builder.shape(keys, Role::volume);
    const auto kind =
        !shape.solids.empty() || is_used(keys) ? pad_of(builder, keys, shape.bounds) : std::nullopt;
    add_effect(builder, keys, std::move(shape), kind);
}

void add_velocity_pad(LevelBuilder& builder, const EntityKeys& keys) {
    const auto part = [&keys](unsigned own_way, std::string_view key, unsigned mirrors) {
        const float speed = std::clamp(keys.number(key, 0.0F), -fastest_push, fastest_push);
        return PadPart{keys.flag(own_way) ? std::optional{speed} : std::nullopt,
                       keys.flag(2 * own_way), keys.flag(mirrors)};
    };
    Shape shape = builder.shape(keys, Role::volume);
    Pad pad{.across = part(1, "speed", 16),
            .up = part(4, "count", 32),
            .never_reverses = keys.flag(64)};
    const bool needs_apex = !pad.across.own_way || !pad.up.own_way;
    if (needs_apex && !shape.solids.empty() &&
        (!keys.text("target").empty() || !keys.flag(1 | 4))) {
        pad.apex = apex_of(builder, keys, centre(shape.bounds));
    }
    // A part that has nothing to go by is left as it is.
    for (PadPart* each : {&pad.across, &pad.up}) {
        each->adds = each->adds || (!pad.apex && !each->own_way);
    }
    add_effect(builder, keys, std::move(shape),
               pad.apex || keys.flag(1 | 4) ? std::optional{pad} : std::nullopt);
}

void add_speed_change(LevelBuilder& builder, const EntityKeys& keys) {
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
    builder.add(keys, change);
}

void add_hurt(LevelBuilder& builder, const EntityKeys& keys) {
    const bool starts_off = !is_used(keys) && keys.flag(keys.by_game(0U, 1U, 1U, 2U));
    const bool deadly = is_used(keys) || keys.number(keys.in(Dialect::source) ? "damage" : "dmg",
                                                     5.0F) >= deadly_damage;
    if (Entity* entity = add_effect(builder, keys, builder.shape(keys, Role::volume),
                                    deadly ? std::optional{Death{}} : std::nullopt)) {
        entity->starts_off = starts_off;
        entity->toggles = !is_used(keys) && keys.by_game(false, keys.flag(2), keys.flag(2), true);
    }
}

void add_gravity(LevelBuilder& builder, const EntityKeys& keys) {
    const float factor = keys.in(Dialect::quake2) ? std::trunc(keys.number("gravity", 1.0F))
                                                  : keys.nonzero("gravity", 1.0F);
    add_effect(builder, keys, builder.shape(keys, Role::volume),
               GravityChange{std::clamp(factor, -100.0F, 100.0F)});
}

void add_friction(LevelBuilder& builder, const EntityKeys& keys) {
    add_effect(builder, keys, builder.shape(keys, Role::volume),
               Volume{.grip = std::clamp(keys.number("modifier", 100.0F) / 100.0F, 0.0F, 100.0F)});
}

}  // namespace strafelab
