// What changes the player's velocity or gravity at one moment: jump pads, boosts and speed changes.

#include "game/entities/effect.hpp"

#include <algorithm>

namespace strafelab {
namespace {

/// The velocity of a throw that peaks at `apex`.
glm::vec3 throw_to(glm::vec3 apex, float gravity) {
    const float time = std::max(std::sqrt(2.0F * apex.z / gravity), 1e-3F);
    return horizontal(apex) / time + std::min(gravity * time, 1e6F) * upward;
}

/// How a pad treats the horizontal or the vertical part of the velocity.
struct PadPart {
    /// If set, a speed in the direction that the player is already going.
    std::optional<float> own_way{};
    bool adds = false;
    bool mirrors = false;
};

/// One part of the velocity after a pad. `thrown` is the same part of the pad's own.
glm::vec3 padded(glm::vec3 velocity, glm::vec3 thrown, const PadPart& rule, bool is_entering,
                 bool never_reverses) {
    if (rule.own_way) {
        thrown = unit(velocity) * *rule.own_way;
    } else if (rule.mirrors && glm::dot(thrown, velocity) < 0.0F) {
        thrown = -thrown;
    }
    if (!rule.adds) {
        return thrown;
    }
    const glm::vec3 sum = is_entering ? velocity + thrown : velocity;
    return never_reverses && glm::dot(sum, velocity) < 0.0F ? zero_vector : sum;
}

void set_velocity(TickContext& context, glm::vec3 velocity) {
    constexpr float fastest = 1e6F;
    context.player.velocity = glm::clamp(velocity, -fastest, fastest);
    context.player.on_ground = context.player.on_ground && velocity.z <= 0.0F;
    context.player.memory.ladder.held = zero_vector;
    context.events.pushed = true;
}

struct PlayerPush : Effect {
    [[nodiscard]] EntityTraits traits(const Entity& /*entity*/) const override {
        return {.moves_player = true};
    }
};

struct Pad final : PlayerPush {
    glm::vec3 velocity{0.0F};
    std::optional<glm::vec3> apex{};  ///< Relative to the pad. If set, `velocity` is not used.
    bool once = false;
    PadPart across{};
    PadPart up{};
    bool never_reverses = false;

    void apply(const EntityRef& self) const override {
        TickContext& context = self.context;
        const float gravity = context.settings.air.gravity * context.level.gravity;
        const bool is_flying = self.now() < context.actor.inventory.flight_until;
        if ((apex && gravity <= 0.0F) || is_flying) {
            return;
        }
        const glm::vec3 thrown = apex ? throw_to(*apex, gravity) : velocity;
        const glm::vec3 before = context.player.velocity;
        const bool is_entering =
            (across.adds || up.adds) && (self.entity.zone == 0 || self.is_newly_touched());
        const glm::vec3 flat =
            padded(horizontal(before), horizontal(thrown), across, is_entering, never_reverses);
        const glm::vec3 rise =
            padded(before.z * upward, thrown.z * upward, up, is_entering, never_reverses);
        set_velocity(context, {flat.x, flat.y, rise.z});
        if (once) {
            self.remove_from_game();
        }
    }
};

struct SpeedChange final : PlayerPush {
    float speed = 100.0F;
    glm::vec3 axes{0.0F};                ///< 1 for each axis that is changed.
    std::optional<glm::vec3> direction;  ///< If none, the direction of travel.
    bool is_percentage = false;
    bool adds = false;

    void apply(const EntityRef& self) const override {
        const glm::vec3 velocity = self.context.player.velocity;
        const glm::vec3 own = velocity * axes;
        const float wanted = is_percentage ? glm::length(own) * speed / 100.0F : speed;
        set_velocity(self.context,
                     (adds ? velocity : velocity - own) + direction.value_or(unit(own)) * wanted);
    }
};

struct GravityChange final : PlayerPush {
    explicit GravityChange(float wanted) : factor(std::clamp(wanted, -100.0F, 100.0F)) {}

    float factor;

    void apply(const EntityRef& self) const override { self.context.actor.gravity = factor; }
};

/// A pad that adds to the player's velocity.
Pad boost_of(glm::vec3 velocity) {
    Pad pad;
    pad.velocity = velocity;
    pad.across.adds = pad.up.adds = true;
    return pad;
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

std::optional<Pad> pad_of(LevelBuilder& builder, const EntityKeys& keys, const Box& bounds) {
    const bool has_target = !keys.text("target").empty();
    const bool has_direction = keys.angles() != zero_vector;
    // A Quake pad with no direction stops the player. One with a misspelt target was not meant to.
    const bool lost_target = has_target && !has_direction;
    Pad pad;
    if (is_target_class(keys)
            ? has_target
            : keys.in(Dialect::quake3) || lost_target ||
                  builder.map_entities().named(keys.text("target")).first != nullptr) {
        pad.apex = apex_of(builder, keys, is_target_class(keys) ? keys.origin() : centre(bounds));
        return pad.apex ? std::optional{pad} : std::nullopt;
    }
    const float speed = keys.nonzero("speed", 1000.0F);
    if (is_target_class(keys)) {
        pad.velocity = keys.direction() * std::clamp(speed, -fastest_push, fastest_push);
        return pad;
    }
    if (has_direction) {
        const float cap = keys.in(Dialect::quake) ? 2000.0F : fastest_push;
        pad.velocity = glm::clamp(
            keys.direction() * std::clamp(10.0F * speed, -fastest_push, fastest_push), -cap, cap);
    }
    pad.once = keys.flag(1);
    return pad;
}

/// It is a wind or, if it acts only once, a boost.
void add_half_life_push(LevelBuilder& builder, const EntityKeys& keys) {
    Pad boost =
        boost_of(keys.direction() * std::clamp(keys.speed(100.0F), -fastest_push, fastest_push));
    boost.once = keys.flag(keys.in(Dialect::source) ? 128 : 1);
    if (Entity* entity = boost.once ? add_effect(builder, keys, builder.shape(keys, Role::volume),
                                                 std::optional{boost})
                                    : add_wind(builder, keys, boost.velocity)) {
        entity->toggles = true;
        entity->starts_off = keys.flag(2);
    }
}

}  // namespace

void add_push(LevelBuilder& builder, const EntityKeys& keys) {
    if (keys.in(Dialect::half_life)) {
        add_half_life_push(builder, keys);
        return;
    }
    Shape shape = builder.shape(keys, Role::volume);
    const auto kind = !shape.solids.empty() || is_target_class(keys)
                          ? pad_of(builder, keys, shape.bounds)
                          : std::nullopt;
    add_effect(builder, keys, std::move(shape), kind);
}

void add_velocity_pad(LevelBuilder& builder, const EntityKeys& keys) {
    const auto part = [&keys](unsigned own_way, std::string_view key, unsigned mirrors) {
        const float speed = std::clamp(keys.number(key, 0.0F), -fastest_push, fastest_push);
        return PadPart{keys.flag(own_way) ? std::optional{speed} : std::nullopt,
                       keys.flag(2 * own_way), keys.flag(mirrors)};
    };
    Shape shape = builder.shape(keys, Role::volume);
    Pad pad;
    pad.across = part(1, "speed", 16);
    pad.up = part(4, "count", 32);
    pad.never_reverses = keys.flag(64);
    const bool needs_apex = !pad.across.own_way || !pad.up.own_way;
    if (needs_apex && !shape.solids.empty() &&
        (!keys.text("target").empty() || !keys.flag(1 | 4))) {
        pad.apex = apex_of(builder, keys, centre(shape.bounds));
    }
    // A part for which the pad gives no direction is left unchanged.
    for (PadPart* each : {&pad.across, &pad.up}) {
        each->adds = each->adds || (!pad.apex && !each->own_way);
    }
    add_effect(builder, keys, std::move(shape),
               pad.apex || keys.flag(1 | 4) ? std::optional{pad} : std::nullopt);
}

void add_speed_change(LevelBuilder& builder, const EntityKeys& keys) {
    SpeedChange change;
    change.speed = std::clamp(keys.nonzero("speed", 100.0F), -fastest_push, fastest_push);
    change.is_percentage = keys.flag(1);
    change.adds = keys.flag(2);
    glm::vec3 direction{0.0F};
    for (int axis = 0; axis < 3; ++axis) {
        const unsigned plus = 4U << (2 * axis);
        change.axes[axis] = keys.flag(plus | 2 * plus) ? 1.0F : 0.0F;
        direction[axis] = (keys.flag(plus) ? 1.0F : 0.0F) - (keys.flag(2 * plus) ? 1.0F : 0.0F);
    }
    change.direction = keys.flag(256) ? std::optional{unit(direction)} : std::nullopt;
    builder.add(keys, change);
}

void add_gravity(LevelBuilder& builder, const EntityKeys& keys) {
    const float factor = keys.in(Dialect::quake2) ? std::trunc(keys.number("gravity", 1.0F))
                                                  : keys.nonzero("gravity", 1.0F);
    add_effect(builder, keys, builder.shape(keys, Role::volume),
               std::optional{GravityChange{factor}});
}

void add_boost_part(LevelBuilder& builder, const EntityKeys& keys, glm::vec3 velocity) {
    builder.add_part(keys, boost_of(velocity));
}

void add_gravity_part(LevelBuilder& builder, const EntityKeys& keys, float factor) {
    builder.add_part(keys, GravityChange{factor});
}

}  // namespace strafelab
