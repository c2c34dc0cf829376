#include "movement/games/movers.hpp"

#include "base/maths.hpp"
#include "movement/games/step.hpp"
#include "movement/rules/tick.hpp"

#include <array>
#include <cassert>
#include <limits>
#include <numbers>

namespace strafelab {
namespace {

bool is_turned(const Placement& placement) {
    return placement.degrees != 0.0F && unit(placement.axis) != zero_vector;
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

std::uint32_t checked_body(std::uint32_t body) {
    if (body == 0) {
        throw Error("a mover's body must not be 0, which is the world that stands still");
    }
    return body;
}

/// The unused fourth lane takes the next number in memory, which makes this a single load.
Float4 position_of(const Placement& placement) {
    const glm::vec3& position = placement.position;
    return Float4{std::array{position.x, position.y, position.z, placement.axis.x}};
}

/// With two units to spare, for the gap under a rider and the rounding of a position.
float radius_of(const detail::BodyShape& shape) {
    const Box bounds = is_empty(shape.bounds) ? Box{} : shape.bounds;
    return glm::length(glm::max(glm::abs(bounds.min), glm::abs(bounds.max))) + 2.0F;
}

}  // namespace

bool push_player(Player& player, const Settings& settings, const CollisionScene& scene,
                 BodyIndex body, const BodyMove& move, glm::vec3 velocity, Pushes& pushes) {
    const GameRow& row = row_of(settings.model);
    const Box box = player_box(settings, player.crouched);
    const glm::vec3 start = player.origin;
    const BodyId id = move.to.id;
    const bool carries = id == pushes.ride.body;
    assert(id != 0);

    Pusher pusher{scene, body, box, row.margin};
    const Outcome outcome = pusher.move(player.origin, move, carries);
    if (outcome != Outcome::missed && pusher.face().normal != zero_vector) {
        pushes.contacts.add(pusher.face());
    }
    const auto lands_on_grid = [&] {
        return carries ? land_rider_on_grid(scene, player, start, box)
                       : land_on_grid(scene, player.origin, start, box);
    };
    if (outcome == Outcome::blocked || (row.on_grid && !lands_on_grid())) {
        assert(player.origin == start);
        pushes.squeezed_by = pushes.squeezed_by != 0 ? pushes.squeezed_by : id;
        return false;
    }
    if (carries) {
        pushes.ride.velocity = velocity;
        pushes.turned = move.degrees * move.hinge.axis.z;
    } else if (outcome == Outcome::lifted && !player.on_ground && pushes.ride.body == 0 &&
               row.keeps_mover_speed) {
        // A lift has caught the player in the air, so this tick's velocity is relative to the lift.
        pushes.ride = {id, velocity};
        player.velocity -= velocity;
    }
    return true;
}

void change_floor(Player& player, const Settings& settings, glm::vec3 left, glm::vec3 boarded) {
    if (row_of(settings.model).keeps_mover_speed) {
        change_rides(player, left, boarded);
        return;
    }
    // Source's base velocity, which the game adds as the next tick begins.
    const glm::vec3 base =
        horizontal(left - boarded) + (player.on_ground ? boarded.z : left.z) * upward;
    if (base == zero_vector) {
        return;
    }
    player.velocity += (1.0F + tick_length(settings) / 2.0F) * base;
    // Only a floor that rises faster than this throws off a player who lands on it.
    constexpr float throw_speed = 250.0F;
    if (player.on_ground && player.velocity.z <= throw_speed) {
        player.velocity.z = std::min(player.velocity.z, launch_speed);
    }
}

/// The scene of a user's movers during one `step`. Body 1 is the first mover.
class detail::MoverScene final : public CollisionScene {
public:
    MoverScene(const Collider& still, std::span<const Mover> movers, const Settings& settings,
               SceneCache& cache)
        : CollisionScene(still, cache), movers_(movers), dt_(tick_length(settings)),
          on_grid_(row_of(settings.model).on_grid) {}

    [[nodiscard]] static PosedBody placed(const Mover& mover, const Placement& placement,
                                          bool on_grid) {
        const Pose pose{in_steps(placement.position, on_grid),
                        is_turned(placement) ? placement.degrees : 0.0F};
        const Hinge hinge{.axis = pose.degrees != 0.0F ? unit(placement.axis) : zero_vector};
        return {mover.shape_.get(), mover.body(), true, transform_of(hinge, pose)};
    }

    [[nodiscard]] PosedBody posed_body(BodyIndex body) const override {
        return placed(mover(body), has_moved(body) ? mover(body).to : mover(body).from, on_grid_);
    }

    // What `move_bodies` needs.

    [[nodiscard]] const CollisionScene& scene() const { return *this; }
    [[nodiscard]] bool is_moving(BodyIndex body) const {
        return mover(body).from != mover(body).to;
    }
    [[nodiscard]] glm::vec3 velocity_of(BodyIndex body) const {
        return has_moved(body) ? (mover(body).to.position - mover(body).from.position) / dt_
                               : zero_vector;
    }
    /// Being among the blocked is all that it takes.
    static std::uint32_t hold_back(BodyIndex /*body*/) { return 0; }

    BodyMove begin_move(BodyIndex body, const BlockedBodies& blocked) {
        move_up_to(body, blocked);
        return move_of(mover(body), mover(body).to, on_grid_);
    }

    void move_up_to(BodyIndex last, const BlockedBodies& blocked) {
        assert(last >= last_moved_);
        last_moved_ = last;
        blocked_ = &blocked;
    }

    [[nodiscard]] glm::vec3 velocity_of_floor(BodyId floor) const {
        const auto found =
            floor == 0 ? movers_.end() : std::ranges::find(movers_, floor, &Mover::body);
        return found == movers_.end()
                   ? zero_vector
                   : velocity_of(static_cast<BodyIndex>(found - movers_.begin()) + 1);
    }

    /// The first mover that a box is in; 0 if there is none.
    [[nodiscard]] BodyId body_at(const Sweep& place) const {
        const Box box = swept_bounds(place);
        BodyId found = 0;
        for_each_solid(Float4{box.min}, Float4{box.max}, [&](BodyIndex body) {
            if (found == 0 && sweep_body(posed_body(body), place).starts_solid) {
                found = mover(body).body();
            }
        });
        return found;
    }

private:
    [[nodiscard]] const Mover& mover(BodyIndex body) const {
        assert(body >= 1 && body <= movers_.size());
        return movers_[body - 1];
    }

    [[nodiscard]] bool has_moved(BodyIndex body) const {
        return body <= last_moved_ && !blocked_->has(body);
    }

    // The user may change any mover between ticks, so each is looked at, but usually once a tick.
    void find_bodies(Float4 low, Float4 high, Callback<const BodyRange&> visit) const override {
        for (const Mover& each : movers_) {
            const Float4 from = position_of(each.from);
            const Float4 to = position_of(each.to);
            const Float4 radius{each.radius_};
            const Float4 own_low = lesser(from, to) - radius;
            const Float4 own_high = greater(from, to) + radius;
            if (all_of_xyz((own_low <= high) & (low <= own_high))) {
                visit({own_low, own_high, static_cast<BodyIndex>(&each - movers_.data()) + 1});
            }
        }
    }

    std::span<const Mover> movers_;
    float dt_;
    bool on_grid_;
    BodyIndex last_moved_ = 0;
    const BlockedBodies* blocked_ = nullptr;
};

BodyMove move_of(const Mover& mover, const Placement& to, bool on_grid) {
    BodyMove move{detail::MoverScene::placed(mover, mover.from, on_grid),
                  detail::MoverScene::placed(mover, to, on_grid)};
    if (const AxisTurn turn = turn_between(mover.from, to); turn.degrees != 0.0F) {
        move.hinge = {move.to.transform.offset, turn.axis};
        move.degrees = turn.degrees;
        move.base = move.to.transform.rotation;
    }
    return move;
}

Box room_of(const BodyMove& move) {
    const Box ends = united(move.from.bounds(), move.to.bounds());
    const glm::vec3 pivot = move.hinge.pivot;
    return move.degrees == 0.0F
               ? ends
               : united(ends, grown({pivot, pivot}, glm::vec3{radius_of(*move.to.shape)}));
}

Mover::Mover(std::uint32_t body, const World& shape, const Placement& placement)
    : from(placement), to(placement), body_(checked_body(body)),
      shape_(std::make_shared<const detail::BodyShape>(shape, zero_vector)),
      radius_(radius_of(*shape_)) {}

Mover::Mover(std::uint32_t body, const Collider& shape, const Placement& placement)
    : from(placement), to(placement), body_(checked_body(body)),
      shape_(std::make_shared<const detail::BodyShape>(shape)), radius_(radius_of(*shape_)) {}

Hit Mover::sweep(const Sweep& sweep) const {
    BrushPlacer placer;
    return sweep_bodies(nullptr, only(detail::MoverScene::placed(*this, to, false)), sweep, placer);
}

Contents Mover::contents(glm::vec3 point, Margin margin) const {
    BrushPlacer placer;
    return contents_of_bodies(nullptr, only(detail::MoverScene::placed(*this, to, false)), point,
                              margin, placer);
}

Events step(Player& player, const Command& command, const Settings& settings, const Collider& still,
            std::span<const Mover> movers) {
    if (command.milliseconds != 0.0F) {
        return step(player, with_usual_length(command), with_length_of(command, settings), still,
                    movers);
    }
    const GameRow& row = row_of(settings.model);
    SceneCache cache;
    detail::MoverScene scene{still, movers, settings, cache};
    Pushes pushes;
    pushes.ride.body =
        player.on_ground || player.memory.launched ? player.memory.underfoot.body : 0;

    return move_bodies(scene, player, settings, pushes, [&](const BlockedBodies& blocked) {
        scene.move_up_to(std::numeric_limits<BodyIndex>::max(), blocked);
        const Environment no_volumes;
        Events events = step(player, command, settings, scene, no_volumes);
        if (const BodyId floor = player.memory.underfoot.body;
            floor != pushes.ride.body && takes_floor_velocity(settings)) {
            change_floor(player, settings, pushes.ride.velocity, scene.velocity_of_floor(floor));
        }
        if (!pushes.contacts.empty()) {
            for (const Contact& contact : events.contacts) {
                pushes.contacts.add(contact);
            }
            events.contacts = pushes.contacts;
        }
        events.turned = pushes.turned;
        events.squeezed_by = pushes.squeezed_by;
        if (events.squeezed && events.squeezed_by == 0) {
            events.squeezed_by =
                scene.body_at({player.origin, player.origin, player_box(settings, player.crouched),
                               Blockers::all, row.margin});
        }
        events.squeezed = events.squeezed || events.squeezed_by != 0;
        return events;
    });
}

}  // namespace strafelab
