#include "movement/rules/pusher.hpp"

#include "base/box.hpp"
#include "collision/free_spot.hpp"
#include "movement/rules/stance.hpp"

#include <algorithm>
#include <numbers>

namespace strafelab {
namespace {

/// From the axis.
glm::vec3 outward_of(const Hinge& hinge, glm::vec3 point) {
    return point - hinge.pivot - hinge.axis * glm::dot(hinge.axis, point - hinge.pivot);
}

}  // namespace

Hit Pusher::sweep_body(const Pose& pose, glm::vec3 from, glm::vec3 to) const {
    return sweep_alone(pose, {from, to, box_, Blockers::all, margin_});
}

bool Pusher::is_inside(const Pose& pose, glm::vec3 origin) const {
    return sweep_body(pose, origin, origin).starts_solid;
}

/// With no margin: whether the way really leads into or through the body.
bool Pusher::crosses(const Pose& pose, glm::vec3 from, glm::vec3 to) const {
    return sweep_alone(pose, {from, to, box_, Blockers::all, Margin::quake}).fraction < 1.0F;
}

glm::vec3 Pusher::pushed(glm::vec3 origin, glm::vec3 way, int turns) const {
    for (; turns >= 0 && way != zero_vector; --turns) {
        const Hit hit = sweep_rest({origin, origin + way, box_, Blockers::all, margin_});
        origin = hit.all_solid ? origin : hit.end;
        way *= hit.all_solid ? 0.0F : 1.0F - hit.fraction;
        // A floor is climbed with no loss of headway, and a hair more keeps clear of rounding.
        const float into = std::max(0.0F, -glm::dot(way, hit.normal)) * 1.001F;
        way += is_floor(hit.normal) ? upward * (into / hit.normal.z) : hit.normal * into;
    }
    return origin;
}

/// A place just outside the body for a box that is barely in it, by one of the `ways` out.
std::optional<glm::vec3> Pusher::way_out(const Pose& pose, glm::vec3 origin, float reach,
                                         std::initializer_list<glm::vec3> ways) const {
    for (const glm::vec3& way : ways) {
        const Hit back = sweep_body(pose, origin + way * reach, origin);
        const glm::vec3 spot = back.starts_solid ? origin : pushed(origin, back.end - origin);
        if (!back.starts_solid && !is_inside(pose, spot)) {
            return spot;
        }
    }
    return std::nullopt;
}

Outcome Pusher::slide(glm::vec3& origin, const Slide& slide) const {
    const glm::vec3 shift = slide.to.offset - slide.from.offset;
    if (shift == zero_vector) {
        return Outcome::missed;
    }
    // Seen from the mover, it is the player who moves, so a fast one cannot skip through.
    const Hit meeting = sweep_body(slide.to, origin + shift, origin);
    if (meeting.starts_solid ? is_inside(slide.from, origin)
                             : meeting.fraction == 1.0F && !slide.carries) {
        return Outcome::missed;
    }
    std::optional<glm::vec3> end = pushed(origin, shift, slide.deflects ? 2 : 0);
    if (*end != origin + shift &&
        (meeting.starts_solid || crosses(slide.to, origin + shift, *end))) {
        return Outcome::blocked;
    }
    if (is_inside(slide.to, *end)) {  // By rounding.
        end = way_out(slide.to, *end, 0.25F, {unit(shift), upward});
    }
    origin = end.value_or(origin);
    return !end ? Outcome::blocked : (is_floor(meeting.normal) ? Outcome::lifted : Outcome::pushed);
}

/// A turn goes in strides too short for the thinnest blade to cross the player.
float Pusher::stride() const {
    const glm::vec3 size = extent(box_);
    return std::min(2.0F, 0.25F * std::min({size.x, size.y, size.z}));
}

/// The box does not turn with the body, so after the body's own move a corner may be in it.
std::optional<glm::vec3> Pusher::give_way(const Swing& swing, const Pose& pose, glm::vec3 origin,
                                          glm::vec3 way) const {
    const float reach = 2.0F * stride() + 0.25F;
    origin = pushed(origin, way);
    if (swing.carries && std::abs(swing.hinge.axis.z) < 1.0F) {
        const Hit floor = sweep_body(pose, origin + reach * upward, origin - reach * upward);
        origin = floor.fraction < 1.0F ? pushed(origin, floor.end - origin) : origin;
    }
    if (!is_inside(pose, origin)) {
        return origin;
    }
    const glm::vec3 away = unit(outward_of(swing.hinge, origin));
    return way_out(pose, origin, reach, {unit(way), unit(horizontal(way)), away, upward, -away});
}

Outcome Pusher::swing(glm::vec3& origin, const Swing& swing) const {
    constexpr float most_strides = 512.0F;
    const float radius =
        glm::length(outward_of(swing.hinge, origin)) + glm::length(extent(box_)) + origin_height;
    const float strides =
        std::max(1.0F, std::ceil(std::abs(swing.degrees) * (std::numbers::pi_v<float> / 180.0F) *
                                 radius / stride()));
    if (is_inside(swing.from, origin)) {
        return Outcome::missed;
    }
    if (strides > most_strides) {
        return Outcome::blocked;
    }

    const Turn turn{swing.hinge.axis, swing.degrees / strides};
    glm::vec3 place = origin;
    for (int left = static_cast<int>(strides) - 1; left >= 0; --left) {
        const Pose pose{.degrees =
                            swing.to.degrees - swing.degrees * static_cast<float>(left) / strides};
        if (swing.carries || is_inside(pose, place)) {
            const glm::vec3 outward = outward_of(swing.hinge, place);
            const std::optional<glm::vec3> next =
                give_way(swing, pose, place, turn(outward) - outward);
            if (!next) {
                return Outcome::blocked;
            }
            place = *next;
        }
    }
    if (place == origin) {
        return Outcome::missed;
    }
    origin = place;
    return Outcome::pushed;
}

bool land_on_grid(const Collider& collider, glm::vec3& origin, glm::vec3 start, const Box& box) {
    if (origin == start) {
        return true;
    }
    const glm::vec3 nearest = on_grid(origin, eighth);
    const glm::vec3 beyond = glm::sign(origin - nearest) * eighth;
    for (const unsigned corner : {0U, 4U, 1U, 2U, 5U, 6U, 3U, 7U}) {
        const glm::vec3 spot =
            nearest + beyond * glm::vec3{corner & 1U, corner >> 1U & 1U, corner >> 2U};
        if (is_clear(collider, spot, box)) {
            origin = spot;
            return true;
        }
    }
    origin = start;
    return false;
}

bool land_rider_on_grid(const Collider& collider, Player& player, glm::vec3 start, const Box& box) {
    if (player.origin == start) {
        return true;
    }
    // The floor sets the height anew on every tick, so only the horizontal part can add up.
    const auto limited = [](glm::vec3 error) {
        return horizontal(glm::clamp(error, -eighth, eighth)) + 0.0F;  // Never -0.
    };
    glm::vec3& remainder = player.memory.carry_remainder;
    const glm::vec3 exact = player.origin + limited(remainder);
    if (glm::vec3 spot = exact; land_on_grid(collider, spot, start, box)) {
        player.origin = spot;
        remainder = limited(exact - spot);
        return true;
    }
    remainder = zero_vector;
    return land_on_grid(collider, player.origin, start, box);
}

void change_rides(Player& player, glm::vec3 left, glm::vec3 boarded) {
    const glm::vec3 change = (player.on_ground ? horizontal(left) : left) - horizontal(boarded);
    if (change != zero_vector) {
        player.velocity += change;
    }
}

}  // namespace strafelab
