#include "movement/rules/pusher.hpp"

#include "base/box.hpp"
#include "collision/free_spot.hpp"
#include "movement/rules/stance.hpp"

#include <algorithm>
#include <cassert>
#include <numbers>

namespace strafelab {
namespace {

/// The vector to a point from the nearest point of the axis.
glm::vec3 outward_of(const Hinge& hinge, glm::vec3 point) {
    return point - hinge.pivot - hinge.axis * glm::dot(hinge.axis, point - hinge.pivot);
}

/// The body as it stands when it has `degrees_left` of its turn still to make.
PosedBody part_way(const BodyMove& move, float degrees_left) {
    PosedBody body = move.to;
    if (degrees_left != 0.0F) {
        const Hinge hinge{move.hinge.pivot - move.to.transform.offset, move.hinge.axis};
        body.transform =
            transform_of(hinge, {move.to.transform.offset, move.end_degrees - degrees_left});
        if (move.base) {
            body.transform.rotation = body.transform.rotation * *move.base;
            body.transform.is_turned = true;
        }
    }
    return body;
}

}  // namespace

Hit Pusher::sweep_body(const PosedBody& body, glm::vec3 from, glm::vec3 to, Margin margin) {
    assert(body_ != 0);
    const Hit hit = scene_.sweep_body(body, {from, to, box_, Blockers::all, margin});
    face_ = hit.normal != zero_vector ? Contact{hit.normal, hit.surface, hit.body} : face_;
    return hit;
}

bool Pusher::is_inside(const PosedBody& body, glm::vec3 origin) {
    return sweep_body(body, origin, origin, margin_).starts_solid;
}

glm::vec3 Pusher::pushed(glm::vec3 origin, glm::vec3 way) const {
    constexpr int max_sweeps = 3;
    for (int sweeps = 0; sweeps < max_sweeps && way != zero_vector; ++sweeps) {
        const Hit hit =
            scene_.sweep_past(body_, {origin, origin + way, box_, Blockers::all, margin_});
        origin = hit.all_solid ? origin : hit.end;
        way *= hit.all_solid ? 0.0F : 1.0F - hit.fraction;
        // A floor is climbed with no loss of headway, and a hair more keeps clear of rounding.
        const float into = std::max(0.0F, -glm::dot(way, hit.normal)) * 1.001F;
        way += is_floor(hit.normal) ? upward * (into / hit.normal.z) : hit.normal * into;
    }
    return origin;
}

/// A place just outside the body for a box that is barely in it, by one of the `ways` out.
std::optional<glm::vec3> Pusher::way_out(const PosedBody& body, glm::vec3 origin, float reach,
                                         std::initializer_list<glm::vec3> ways) {
    for (const glm::vec3& way : ways) {
        const Hit back = sweep_body(body, origin + way * reach, origin, margin_);
        const glm::vec3 spot = back.starts_solid ? origin : pushed(origin, back.end - origin);
        if (!back.starts_solid && !is_inside(body, spot)) {
            return spot;
        }
    }
    return std::nullopt;
}

Outcome Pusher::move(glm::vec3& origin, const BodyMove& move, bool carries) {
    assert(move.from.shape == move.to.shape);
    PosedBody slid = move.from;
    slid.transform.offset = move.to.transform.offset;
    slid.present = move.to.present;
    glm::vec3 place = origin;
    const Outcome first = slide(place, move.from, slid, carries);
    const Outcome second = first == Outcome::blocked || move.hinge.axis == zero_vector
                               ? Outcome::missed
                               : swing(place, slid, move, carries);
    if (first == Outcome::blocked || second == Outcome::blocked) {
        return Outcome::blocked;
    }
    origin = place;
    return first != Outcome::missed ? first : second;
}

Outcome Pusher::slide(glm::vec3& origin, const PosedBody& from, const PosedBody& to, bool carries) {
    assert(from.transform.is_turned == to.transform.is_turned);
    const glm::vec3 shift = to.transform.offset - from.transform.offset;
    if (shift == zero_vector ||
        !overlap(grown(united(from.bounds(), to.bounds()), glm::vec3{2.0F}), moved(box_, origin))) {
        return Outcome::missed;
    }
    // Seen from the mover, it is the player who moves, so a fast one cannot skip through.
    const Hit meeting = sweep_body(to, origin + shift, origin, margin_);
    if (meeting.starts_solid ? is_inside(from, origin) : meeting.fraction == 1.0F && !carries) {
        return Outcome::missed;
    }
    std::optional<glm::vec3> end = pushed(origin, shift);
    // Quake's margin has no padding, so a hit by it means that the way really leads into the body.
    if (*end != origin + shift &&
        (meeting.starts_solid ||
         sweep_body(to, origin + shift, *end, Margin::quake).fraction < 1.0F)) {
        return Outcome::blocked;
    }
    if (is_inside(to, *end)) {  // By rounding.
        end = way_out(to, *end, 0.25F, {unit(shift), upward});
    }
    origin = end.value_or(origin);
    return !end ? Outcome::blocked : (is_floor(meeting.normal) ? Outcome::lifted : Outcome::pushed);
}

/// A turn is made in steps of this length, so that a thin body cannot pass through the player.
float Pusher::stride() const {
    const glm::vec3 size = extent(box_);
    return std::min(2.0F, 0.25F * std::min({size.x, size.y, size.z}));
}

/// The box does not turn with the body, so after the body's own move a corner may be in it.
std::optional<glm::vec3> Pusher::give_way(const PosedBody& body, const Hinge& hinge, bool carries,
                                          glm::vec3 origin, glm::vec3 way) {
    const float reach = 2.0F * stride() + 0.25F;
    origin = pushed(origin, way);
    if (carries && std::abs(hinge.axis.z) < 1.0F) {
        const Hit floor =
            sweep_body(body, origin + reach * upward, origin - reach * upward, margin_);
        origin = floor.fraction < 1.0F ? pushed(origin, floor.end - origin) : origin;
    }
    if (!is_inside(body, origin)) {
        return origin;
    }
    const glm::vec3 away = unit(outward_of(hinge, origin));
    return way_out(body, origin, reach, {unit(way), unit(horizontal(way)), away, upward, -away});
}

Outcome Pusher::swing(glm::vec3& origin, const PosedBody& from, const BodyMove& move,
                      bool carries) {
    assert(move.hinge.axis != zero_vector);
    constexpr float max_strides = 512.0F;
    const float radius =
        glm::length(outward_of(move.hinge, origin)) + glm::length(extent(box_)) + origin_height;
    const float strides =
        std::max(1.0F, std::ceil(std::abs(move.degrees) * (std::numbers::pi_v<float> / 180.0F) *
                                 radius / stride()));
    if (is_inside(from, origin)) {
        return Outcome::missed;
    }
    if (strides > max_strides) {
        return Outcome::blocked;
    }

    const Turn turn{move.hinge.axis, move.degrees / strides};
    glm::vec3 place = origin;
    for (int left = static_cast<int>(strides) - 1; left >= 0; --left) {
        const PosedBody body = part_way(move, move.degrees * static_cast<float>(left) / strides);
        if (carries || is_inside(body, place)) {
            const glm::vec3 outward = outward_of(move.hinge, place);
            const std::optional<glm::vec3> next =
                give_way(body, move.hinge, carries, place, turn(outward) - outward);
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
