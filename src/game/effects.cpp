// What acts on the player at a stroke.

#include "game/behaviours.hpp"
#include "game/placing.hpp"

namespace strafelab {
namespace {

/// Seconds for which a use enables a dormant teleporter.
constexpr double waking_time = 0.2;

/// The velocity that tops out at `apex`.
glm::vec3 throw_to(glm::vec3 apex, float gravity) {
    const float time = std::max(std::sqrt(2.0F * apex.z / gravity), 1e-3F);
    return horizontal(apex) / time + std::min(gravity * time, 1e6F) * upward;
}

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

}  // namespace

void on_use(const EntityRef& self, const Teleporter& teleporter, const Use& /*use*/) {
    if (self.entity.zone == 0) {
        affect(self, teleporter);
    } else if (teleporter.is_dormant) {
        self.state.since = self.now() + waking_time;
        for (const EntityId id : self.group(teleporter.passengers)) {
            EntityState& marker = self.context.state.entities[id];
            marker.from = marker.to = teleporter.destination.origin;
        }
    }
}

bool takes_player(const EntityRef& self, const Teleporter& teleporter) {
    if (self.state.touched == self.context.before) {
        self.state.touched = self.now();  // The player arrived inside it, and has not left.
        return false;
    }
    return !teleporter.is_dormant || self.context.before < self.state.since;
}

void affect(const EntityRef& self, const Teleporter& teleporter) {
    TickContext& context = self.context;
    const Player before = context.player;
    Spot spot = teleporter.destination;
    spot.origin = teleporter.shift ? before.origin + *teleporter.shift : spot.origin;
    place_player(context, spot);
    context.events.kept_view = teleporter.shift.has_value();
    context.events.teleported = true;
    context.state.arrival = teleporter.arrival;
    if (teleporter.keeps_velocity) {
        context.player.velocity = before.velocity;
    } else if (teleporter.speed != 0.0F) {
        context.player.velocity = teleporter.speed * yaw_axes(spot.yaw).forward;
    }
    if (teleporter.fires) {
        self.fire();
    }
}

void affect(const EntityRef& self, const Death& /*death*/) {
    recover_player(self.context);
}

void affect(const EntityRef& self, const Pad& pad) {
    TickContext& context = self.context;
    const float gravity = context.settings.air.gravity * context.level.gravity;
    if (pad.apex && gravity <= 0.0F) {
        return;
    }
    const glm::vec3 thrown = pad.apex ? throw_to(*pad.apex, gravity) : pad.velocity;
    const glm::vec3 velocity = context.player.velocity;
    const bool is_entering =
        (pad.across.adds || pad.up.adds) && (self.entity.zone == 0 || self.is_newly_touched());
    const glm::vec3 across = padded(horizontal(velocity), horizontal(thrown), pad.across,
                                    is_entering, pad.never_reverses);
    const glm::vec3 up =
        padded(velocity.z * upward, thrown.z * upward, pad.up, is_entering, pad.never_reverses);
    set_velocity(context, {across.x, across.y, up.z});
    if (pad.once) {
        self.remove_from_game();
    }
}

void affect(const EntityRef& self, const SpeedChange& change) {
    const glm::vec3 velocity = self.context.player.velocity;
    const glm::vec3 own = velocity * change.axes;
    const float speed =
        change.is_percentage ? glm::length(own) * change.speed / 100.0F : change.speed;
    set_velocity(self.context, (change.adds ? velocity : velocity - own) +
                                   change.direction.value_or(unit(own)) * speed);
}

void affect(const EntityRef& self, const GravityChange& change) {
    self.context.state.gravity = change.factor;
}

}  // namespace strafelab
