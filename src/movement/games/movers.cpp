// A user's movers against the player, by the rules that the sandbox's follow.

#include "base/box.hpp"
#include "base/fixed_list.hpp"
#include "base/maths.hpp"
#include "collision/mover_shape.hpp"
#include "movement/games/games.hpp"
#include "movement/rules/pusher.hpp"

#include <strafelab/mover.hpp>

namespace strafelab {
namespace {

using detail::MoverShape;

bool is_turned(const Placement& placement) {
    return placement.degrees != 0.0F && unit(placement.axis) != zero_vector;
}

ShapeFrame frame_of(const Placement& placement, bool on_grid) {
    return {is_turned(placement) ? matrix_of({unit(placement.axis), placement.degrees})
                                 : glm::mat3{1.0F},
            in_steps(placement.position, on_grid)};
}

struct AxisTurn {
    glm::vec3 axis{0.0F};
    float degrees = 0.0F;
};

/// The shortest turn from one placement to another.
AxisTurn turn_between(const Placement& from, const Placement& to) {
    if (!is_turned(from) && !is_turned(to)) {
        return {};
    }
    const glm::vec3 from_axis = unit(is_turned(from) ? from.axis : to.axis);
    const glm::vec3 to_axis = unit(is_turned(to) ? to.axis : from.axis);
    const float from_degrees = is_turned(from) ? from.degrees : 0.0F;
    const float to_degrees = is_turned(to) ? to.degrees : 0.0F;
    if (from_axis == to_axis) {
        return {to_axis, shortest_turn(from_degrees, to_degrees)};
    }

    // As quaternions: the second times the inverse of the first.
    const SinCos a = sin_cos(-0.5F * from_degrees);
    const SinCos b = sin_cos(0.5F * to_degrees);
    const float cosine = b.cos * a.cos - b.sin * a.sin * glm::dot(to_axis, from_axis);
    const glm::vec3 along = b.cos * a.sin * from_axis + a.cos * b.sin * to_axis +
                            b.sin * a.sin * glm::cross(to_axis, from_axis);
    // Each round adds the sine of what is missing, which needs no platform's arc tangent.
    float half = 0.0F;
    for (int round = 0; round < 5; ++round) {
        const SinCos guess = sin_cos(half);
        half += (glm::length(along) * guess.cos - std::abs(cosine) * guess.sin) *
                (180.0F / std::numbers::pi_v<float>);
    }
    return {unit(cosine < 0.0F ? -along : along), 2.0F * half};
}

Hit sweep_mover(const Mover& mover, const ShapeFrame& frame, const Sweep& sweep) {
    Hit hit = MoverShape::of(mover).sweep(frame, sweep);
    hit.body = hit.fraction < 1.0F ? mover.body() : 0;
    return hit;
}

/// The still world and the movers, which take turns to go from `from` to `to`.
class Traffic final : public Collider {
public:
    Traffic(const Collider& still, std::span<const Mover> movers, bool on_grid)
        : still_(still), movers_(movers), on_grid_(on_grid) {}

    void let_go(const Mover& mover) {
        gone_ = static_cast<std::size_t>(&mover - movers_.data()) + 1;
    }
    void hold_back(const Mover& mover) { held_.add(&mover); }

    [[nodiscard]] Hit sweep(const Sweep& sweep) const override {
        return sweep_past(nullptr, sweep);
    }

    [[nodiscard]] Hit sweep_past(const Mover* ignored, const Sweep& sweep) const {
        Hit best = still_.sweep(sweep);
        best.end = best.fraction == 1.0F ? sweep.to : best.end;
        for_each_in(swept_bounds(sweep), [&](const Mover& mover, const ShapeFrame& frame) {
            if (&mover != ignored) {
                keep_earlier(best, sweep_mover(mover, frame, sweep));
            }
        });
        return best;
    }

    [[nodiscard]] bool has_hulls() const override { return still_.has_hulls(); }

    [[nodiscard]] Contents contents(glm::vec3 point, Margin margin) const override {
        Contents found = still_.contents(point, margin);
        for_each_in({point, point}, [&](const Mover& mover, const ShapeFrame& frame) {
            const Contents own = MoverShape::of(mover).contents(frame, point, margin);
            found = weight_of(own) > weight_of(found) ? own : found;
        });
        return found;
    }

    /// The first mover that a box is in; 0 if there is none.
    [[nodiscard]] BodyId body_at(const Sweep& place) const {
        BodyId body = 0;
        for_each_in(swept_bounds(place), [&](const Mover& mover, const ShapeFrame& frame) {
            body = body == 0 && sweep_mover(mover, frame, place).starts_solid ? mover.body() : body;
        });
        return body;
    }

    [[nodiscard]] glm::vec3 velocity_of(BodyId body, float dt) const {
        const auto mover = std::ranges::find(movers_, body, &Mover::body);
        return mover == movers_.end() || held_.has(&*mover)
                   ? zero_vector
                   : (mover->to.position - mover->from.position) / dt;
    }

private:
    void for_each_in(const Box& space, auto visit) const {
        for (std::size_t i = 0; i < movers_.size(); ++i) {
            const Mover& mover = movers_[i];
            const Placement& now = i < gone_ && !held_.has(&mover) ? mover.to : mover.from;
            if (MoverShape::of(mover).may_reach({now.position, now.position}, space)) {
                visit(mover, frame_of(now, on_grid_));
            }
        }
    }

    const Collider& still_;
    std::span<const Mover> movers_;
    bool on_grid_;
    std::size_t gone_ = 0;
    FixedList<const Mover*, 8> held_;
};

/// A mover slides, and then turns. A pose is counted back from where it ends, so that it ends there
/// exactly.
class MoverPusher final : public Pusher {
public:
    MoverPusher(const Traffic& traffic, const Mover& mover, const Box& box, const GameRow& row)
        : Pusher(box, row.margin), traffic_(traffic), mover_(mover),
          start_(frame_of(mover.from, row.on_grid)), end_(frame_of(mover.to, row.on_grid)),
          turn_(turn_between(mover.from, mover.to)) {}

    Outcome move(glm::vec3& origin, bool carries) const {
        const Pose unturned{.degrees = -turn_.degrees};
        glm::vec3 place = origin;
        const Outcome slid =
            slide(place, {{start_.position - end_.position, unturned.degrees}, unturned, carries});
        const Outcome swung =
            slid == Outcome::blocked || turn_.degrees == 0.0F
                ? Outcome::missed
                : swing(place, {{end_.position, turn_.axis}, unturned, {}, turn_.degrees, carries});
        if (slid == Outcome::blocked || swung == Outcome::blocked) {
            return Outcome::blocked;
        }
        origin = place;
        return slid != Outcome::missed ? slid : swung;
    }

    [[nodiscard]] float yaw_turned() const { return turn_.degrees * turn_.axis.z; }

    /// The last face of the mover that a sweep met, which is the one that has pushed.
    [[nodiscard]] const Contact& face() const { return face_; }

private:
    [[nodiscard]] Hit sweep_alone(const Pose& pose, const Sweep& sweep) const override {
        ShapeFrame frame{end_.turned, end_.position + pose.offset};
        if (pose.degrees == -turn_.degrees) {
            frame.turned = start_.turned;
        } else if (pose.degrees != 0.0F) {
            frame.turned = matrix_of({turn_.axis, pose.degrees}) * end_.turned;
        }
        const Hit hit = sweep_mover(mover_, frame, sweep);
        face_ = hit.normal != zero_vector ? Contact{hit.normal, hit.surface, hit.body} : face_;
        return hit;
    }
    [[nodiscard]] Hit sweep_rest(const Sweep& sweep) const override {
        return traffic_.sweep_past(&mover_, sweep);
    }

    const Traffic& traffic_;
    const Mover& mover_;
    ShapeFrame start_;
    ShapeFrame end_;
    AxisTurn turn_;
    mutable Contact face_;
};

/// Lets each mover take its turn, and adds what that does to `events`.
Ride move_traffic(Player& player, const Settings& settings, Traffic& traffic,
                  std::span<const Mover> movers, Events& events) {
    const GameRow& row = row_of(settings.model);
    const Box box = player_box(settings, player.crouched);
    const float dt = tick_length(settings);
    Ride ride{player.on_ground || player.memory.launched ? player.memory.underfoot.body : 0};
    for (const Mover& mover : movers) {
        traffic.let_go(mover);
        const glm::vec3 start = player.origin;
        const Box way = united({mover.from.position, mover.from.position},
                               {mover.to.position, mover.to.position});
        if (mover.from == mover.to ||
            !MoverShape::of(mover).may_reach(way, grown(moved(box, start), glm::vec3{2.0F}))) {
            continue;
        }
        const bool carries = mover.body() == ride.body;
        const MoverPusher pusher{traffic, mover, box, row};
        const Outcome outcome = pusher.move(player.origin, carries);
        if (outcome != Outcome::missed && pusher.face().normal != zero_vector) {
            events.contacts.add(pusher.face());
        }
        const auto lands = [&] {
            return carries ? land_rider_on_grid(traffic, player, start, box)
                           : land_on_grid(traffic, player.origin, start, box);
        };
        if (outcome == Outcome::blocked || (row.on_grid && !lands())) {
            traffic.hold_back(mover);
            events.squeezed_by = events.squeezed_by != 0 ? events.squeezed_by : mover.body();
        } else if (carries) {
            ride.velocity = traffic.velocity_of(ride.body, dt);
            events.turned = pusher.yaw_turned();
        } else if (outcome == Outcome::lifted && !player.on_ground && ride.body == 0 &&
                   row.keeps_mover_speed) {
            // Caught in the air by a lift, the player plays this tick as the lift sees it.
            ride = {mover.body(), traffic.velocity_of(mover.body(), dt)};
            player.velocity -= ride.velocity;
        }
    }
    return ride;
}

std::uint32_t checked_body(std::uint32_t body) {
    if (body == 0) {
        throw Error("a mover's body must not be 0, which is the world that stands still");
    }
    return body;
}

}  // namespace

const MoverShape& MoverShape::of(const Mover& mover) {
    return *mover.shape_;
}

Mover::Mover(std::uint32_t body, const World& shape, const Placement& placement)
    : from(placement), to(placement), body_(checked_body(body)),
      shape_(std::make_shared<const MoverShape>(shape)) {}

Mover::Mover(std::uint32_t body, const Collider& shape, const Placement& placement)
    : from(placement), to(placement), body_(checked_body(body)),
      shape_(std::make_shared<const MoverShape>(shape)) {}

Hit Mover::sweep(const Sweep& sweep) const {
    return sweep_mover(*this, frame_of(to, false), sweep);
}

Contents Mover::contents(glm::vec3 point, Margin margin) const {
    return shape_->contents(frame_of(to, false), point, margin);
}

Events step(Player& player, const Command& command, const Settings& settings, const Collider& still,
            std::span<const Mover> movers) {
    const GameRow& row = row_of(settings.model);
    Traffic traffic{still, movers, row.on_grid};
    Events pushes;
    const Ride ride = move_traffic(player, settings, traffic, movers, pushes);

    Events events = step(player, command, settings, traffic);
    if (const BodyId floor = player.memory.underfoot.body;
        floor != ride.body && row.keeps_mover_speed) {
        change_rides(player, ride.velocity, traffic.velocity_of(floor, tick_length(settings)));
    }
    for (const Contact& contact : events.contacts) {
        pushes.contacts.add(contact);
    }
    events.contacts = pushes.contacts;
    events.turned = pushes.turned;
    events.squeezed_by = pushes.squeezed_by;
    if (events.squeezed && events.squeezed_by == 0) {
        events.squeezed_by =
            traffic.body_at({player.origin, player.origin, player_box(settings, player.crouched),
                             Blockers::all, row.margin});
    }
    events.squeezed = events.squeezed || events.squeezed_by != 0;
    return events;
}

}  // namespace strafelab
