// What acts on the player at a stroke.

#include "game/behaviours.hpp"
#include "game/placing.hpp"

namespace strafelab {
namespace {

/// Seconds for which a use wakes a dormant teleporter.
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

void set_velocity(Works& works, glm::vec3 velocity) {
    constexpr float fastest = 1e6F;
    works.player.velocity = glm::clamp(velocity, -fastest, fastest);
    works.player.on_ground = works.player.on_ground && velocity.z <= 0.0F;
    works.player.memory.ladder.held = zero_vector;
    works.happenings.pushed = true;
}

}  // namespace

void on_use(const Part& part, const Teleporter& teleporter, const Use& /*use*/) {
    if (part.machine.zone == 0) {
        affect(part, teleporter);
    } else if (teleporter.is_dormant) {
        part.state.since = part.now() + waking_time;
        for (const MachineId id : part.group(teleporter.passengers)) {
            MachineState& marker = part.works.state.machines[id];
            marker.from = marker.to = teleporter.destination.origin;
        }
    }
}

bool takes_player(const Part& part, const Teleporter& teleporter) {
    if (part.state.touched == part.works.before) {
        part.state.touched = part.now();  // The player arrived inside it, and has not left.
        return false;
    }
    return !teleporter.is_dormant || part.works.before < part.state.since;
}

void affect(const Part& part, const Teleporter& teleporter) {
    Works& works = part.works;
    const Player before = works.player;
    Spot spot = teleporter.destination;
    spot.origin = teleporter.shift ? before.origin + *teleporter.shift : spot.origin;
    place_player(works, spot);
    works.happenings.kept_view = teleporter.shift.has_value();
    works.happenings.teleported = true;
    works.state.arrival = teleporter.arrival;
    if (teleporter.keeps_velocity) {
        works.player.velocity = before.velocity;
    } else if (teleporter.speed != 0.0F) {
        works.player.velocity = teleporter.speed * yaw_axes(spot.yaw).forward;
    }
    if (teleporter.fires) {
        part.fire();
    }
}

void affect(const Part& part, const Death& /*death*/) {
    bring_back(part.works);
}

void affect(const Part& part, const Pad& pad) {
    Works& works = part.works;
    const float gravity = works.settings.air.gravity * works.level.gravity;
    if (pad.apex && gravity <= 0.0F) {
        return;
    }
    const glm::vec3 thrown = pad.apex ? throw_to(*pad.apex, gravity) : pad.velocity;
    const glm::vec3 velocity = works.player.velocity;
    const bool is_entering =
        (pad.across.adds || pad.up.adds) && (part.machine.zone == 0 || part.is_newly_touched());
    const glm::vec3 across = padded(horizontal(velocity), horizontal(thrown), pad.across,
                                    is_entering, pad.never_reverses);
    const glm::vec3 up =
        padded(velocity.z * upward, thrown.z * upward, pad.up, is_entering, pad.never_reverses);
    set_velocity(works, {across.x, across.y, up.z});
    if (pad.once) {
        part.vanish();
    }
}

void affect(const Part& part, const SpeedChange& change) {
    const glm::vec3 velocity = part.works.player.velocity;
    const glm::vec3 own = velocity * change.axes;
    const float speed =
        change.is_percentage ? glm::length(own) * change.speed / 100.0F : change.speed;
    set_velocity(part.works, (change.adds ? velocity : velocity - own) +
                                 change.direction.value_or(unit(own)) * speed);
}

void affect(const Part& part, const GravityChange& change) {
    part.works.state.gravity = change.factor;
}

}  // namespace strafelab
