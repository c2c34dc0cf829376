#include "game/pushing.hpp"

#include "collision/free_spot.hpp"
#include "game/behaviours.hpp"
#include "movement/games/games.hpp"
#include "movement/rules/stance.hpp"
#include "movement/rules/surroundings.hpp"

#include <numbers>

namespace strafelab {
namespace {

/// The player's box against one body, and against all the rest.
class Pusher {
public:
    Pusher(const Works& works, BodyId body)
        : scene_(works.scene), body_(body), box_(works.box()),
          margin_(margin_of(works.settings.model)) {}

    [[nodiscard]] Hit sweep_body(const Pose& pose, glm::vec3 from, glm::vec3 to) const {
        return scene_.sweep_body(body_, pose, {from, to, box_, Blockers::all, margin_});
    }

    [[nodiscard]] bool is_inside(const Pose& pose, glm::vec3 origin) const {
        return sweep_body(pose, origin, origin).starts_solid;
    }

    /// With no margin: whether the way really leads into or through the body.
    [[nodiscard]] bool crosses(const Pose& pose, glm::vec3 from, glm::vec3 to) const {
        return scene_.sweep_body(body_, pose, {from, to, box_, Blockers::all, Margin::quake})
                   .fraction < 1.0F;
    }

    /// Where a push by `way` ends, with up to `turns` turns along what is in the way.
    [[nodiscard]] glm::vec3 pushed(glm::vec3 origin, glm::vec3 way, int turns = 2) const {
        for (; turns >= 0 && way != zero_vector; --turns) {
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
    [[nodiscard]] std::optional<glm::vec3> way_out(const Pose& pose, glm::vec3 origin, float reach,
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

private:
    const Scene& scene_;
    BodyId body_;
    Box box_;
    Margin margin_;
};

/// One body's turn. It goes in strides too short for the thinnest blade to cross the player.
class Turning {
public:
    Turning(Works& works, BodyId body, bool carries)
        : works_(works), pusher_(works, body), hinge_(works.level.bodies[body].hinge),
          carries_(carries), size_(extent(works.box())),
          stride_(std::min(2.0F, 0.25F * std::min({size_.x, size_.y, size_.z}))) {}

    Outcome play(const Pose& from, const Pose& to, float degrees) {
        constexpr float most_strides = 512.0F;
        glm::vec3 origin = works_.player.origin;
        const float radius = glm::length(outward(origin)) + glm::length(size_) + origin_height;
        const float strides =
            std::max(1.0F, std::ceil(std::abs(degrees) * (std::numbers::pi_v<float> / 180.0F) *
                                     radius / stride_));
        if (pusher_.is_inside(from, origin)) {
            return Outcome::missed;
        }
        if (strides > most_strides) {
            return Outcome::blocked;
        }

        const Turn turn{hinge_.axis, degrees / strides};
        for (int left = static_cast<int>(strides) - 1; left >= 0; --left) {
            const Pose pose{.degrees = to.degrees - degrees * static_cast<float>(left) / strides};
            if (carries_ || pusher_.is_inside(pose, origin)) {
                const std::optional<glm::vec3> next =
                    give_way(pose, origin, turn(outward(origin)) - outward(origin));
                if (!next) {
                    return Outcome::blocked;
                }
                origin = *next;
            }
        }
        if (origin == works_.player.origin) {
            return Outcome::missed;
        }
        works_.player.origin = origin;
        return Outcome::pushed;
    }

private:
    /// From the axis.
    [[nodiscard]] glm::vec3 outward(glm::vec3 point) const {
        return point - hinge_.pivot - hinge_.axis * glm::dot(hinge_.axis, point - hinge_.pivot);
    }

    /// The box does not turn with the body, so after the body's own move a corner may be in it.
    [[nodiscard]] std::optional<glm::vec3> give_way(const Pose& pose, glm::vec3 origin,
                                                    glm::vec3 way) const {
        const float reach = 2.0F * stride_ + 0.25F;
        origin = pusher_.pushed(origin, way);
        if (carries_ && std::abs(hinge_.axis.z) < 1.0F) {
            const Hit floor =
                pusher_.sweep_body(pose, origin + reach * upward, origin - reach * upward);
            origin = floor.fraction < 1.0F ? pusher_.pushed(origin, floor.end - origin) : origin;
        }
        if (!pusher_.is_inside(pose, origin)) {
            return origin;
        }
        const glm::vec3 away = unit(outward(origin));
        return pusher_.way_out(pose, origin, reach,
                               {unit(way), unit(horizontal(way)), away, upward, -away});
    }

    Works& works_;
    Pusher pusher_;
    const Hinge& hinge_;
    bool carries_;
    glm::vec3 size_;
    float stride_;
};

/// Where the game keeps to a grid, ends a move from `start` on a free point of it, or takes the
/// move back and returns false.
bool land_on_grid(Works& works, glm::vec3 start) {
    glm::vec3& origin = works.player.origin;
    if (!works.state.movers_on_grid || origin == start) {
        return true;
    }
    const glm::vec3 nearest = on_grid(origin, eighth);
    const glm::vec3 beyond = glm::sign(origin - nearest) * eighth;
    for (const unsigned corner : {0U, 4U, 1U, 2U, 5U, 6U, 3U, 7U}) {
        const glm::vec3 spot =
            nearest + beyond * glm::vec3{corner & 1U, corner >> 1U & 1U, corner >> 2U};
        if (is_clear(works.scene, spot, works.box())) {
            origin = spot;
            return true;
        }
    }
    origin = start;
    return false;
}

Outcome move_body(Works& works, const Part& part, bool carries) {
    const BodyId body = part.machine.body;
    const Pose from = works.scene.pose_at(body, works.before);
    const Pose to = works.scene.pose_at(body, part.now());
    if (works.level.bodies[body].hinge.axis == zero_vector) {
        return push_player(works, {body, from, to, carries});
    }
    const auto* spinner = part.machine.as<Spinner>();
    const bool goes_round = spinner != nullptr && part.machine.motion.kind == Motion::Kind::turns;
    const float degrees =
        goes_round ? spinner->degrees_per_second *
                         static_cast<float>(part.now() - std::max(works.before, part.state.since))
                   : to.degrees - from.degrees;
    const Outcome outcome = Turning{works, body, carries}.play(from, to, degrees);
    if (carries && outcome != Outcome::blocked) {
        works.happenings.turned += degrees * works.level.bodies[body].hinge.axis.z;
    }
    return outcome;
}

/// A mover that the player has stopped, and what it was doing.
struct Blocked {
    MachineId id;
    std::uint8_t phase;
};

/// The first body after `last` that is moving and near the player; 0 if there is none.
BodyId next_mover(Works& works, BodyId last) {
    const Box near = grown(moved(works.box(), works.player.origin), glm::vec3{1.0F});
    BodyId next = 0;
    works.scene.for_each_solid(Float4{near.min}, Float4{near.max}, [&](BodyId body) {
        const MachineId id = works.level.owners[body];
        if (body > last && next == 0 && works.state.machines[id].moving) {
            next = body;
        } else if (works.state.machines[id].due == never &&
                   works.level.machines[id].is<FirstMover>()) {
            schedule(works.state, id,
                     works.before + next_tick);  // It looks out for the player itself.
        }
    });
    return next;
}

}  // namespace

Outcome push_player(Works& works, const Slide& slide) {
    const Pusher pusher{works, slide.body};
    const glm::vec3 origin = works.player.origin;
    const glm::vec3 shift = slide.to.offset - slide.from.offset;
    const Box passed = works.level.bodies[slide.body].bounds;
    const Box reach = grown(
        united(moved(passed, slide.from.offset), moved(passed, slide.to.offset)), glm::vec3{2.0F});
    if (works.state.noclip || shift == zero_vector || !overlap(reach, moved(works.box(), origin))) {
        return Outcome::missed;
    }

    // Seen from the mover, it is the player who moves, so a fast one cannot skip through.
    const Hit meeting = pusher.sweep_body(slide.to, origin + shift, origin);
    if (meeting.starts_solid ? pusher.is_inside(slide.from, origin)
                             : meeting.fraction == 1.0F && !slide.carries) {
        return Outcome::missed;
    }
    std::optional<glm::vec3> end = pusher.pushed(origin, shift, slide.deflects ? 2 : 0);
    if (*end != origin + shift &&
        (meeting.starts_solid || pusher.crosses(slide.to, origin + shift, *end))) {
        return Outcome::blocked;
    }
    if (pusher.is_inside(slide.to, *end)) {  // By rounding.
        end = pusher.way_out(slide.to, *end, 0.25F, {unit(shift), upward});
    }
    works.player.origin = end.value_or(origin);
    return !end ? Outcome::blocked : (is_floor(meeting.normal) ? Outcome::lifted : Outcome::pushed);
}

Ride move_bodies(Works& works) {
    Player& player = works.player;
    Ride ride{player.on_ground ? player.memory.underfoot.body : 0};
    FixedList<Blocked, 8> blocked;
    for (BodyId body = next_mover(works, 0); body != 0 && !works.state.noclip;
         body = next_mover(works, body)) {
        const Part part{works, works.level.owners[body]};
        works.scene.move_only_up_to(body, works.before);
        const glm::vec3 start = player.origin;
        const Outcome outcome = move_body(works, part, body == ride.body);
        if (outcome == Outcome::blocked || !land_on_grid(works, start)) {
            part.hold_back();
            blocked.add({part.id, part.state.phase});
        } else if (body == ride.body) {
            ride.velocity = velocity_of(body, works.state, works.level);
        } else if (outcome == Outcome::lifted && !player.on_ground && ride.body == 0 &&
                   row_of(works.settings.model).keeps_mover_speed) {
            // Caught in the air by a lift, the player plays this tick as the lift sees it.
            ride = {body, velocity_of(body, works.state, works.level)};
            player.velocity -= ride.velocity;
        }
    }
    works.scene.move_all();
    // Turning back changes the way of a whole team, so it waits until every body has had its move.
    for (const Blocked& each : blocked) {
        if (works.state.machines[each.id].phase == each.phase) {
            block({works, each.id});
        }
    }
    return ride;
}

void carry_player(Works& works, glm::vec3 velocity) {
    glm::vec3 way = velocity * works.dt;
    if (works.state.movers_on_grid) {
        // In whole eighths that add up to the right distance.
        const auto covered = [velocity](double time) {
            return glm::round(glm::dvec3{velocity} * time * 8.0);
        };
        way = (covered(works.state.time) - covered(works.before)) / 8.0;
    }
    const glm::vec3 start = works.player.origin;
    works.player.origin = Pusher{works, 0}.pushed(start, way);
    land_on_grid(works, start);
}

bool is_in_the_way(const Works& works, BodyId body, const Pose& pose) {
    const Box roomy = grown(works.box(), glm::vec3{1.0F / 64.0F});
    const glm::vec3 origin = works.player.origin;
    const Pose rounded{on_grid(pose.offset, works.state.movers_on_grid ? eighth : 1.0F / 128.0F)};
    return !works.state.noclip &&
           works.scene.sweep_body(body, rounded, {origin, origin, roomy}).starts_solid;
}

}  // namespace strafelab
