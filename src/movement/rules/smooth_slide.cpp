#include "movement/rules/smooth_slide.hpp"

#include "collision/seams.hpp"
#include "movement/rules/walls.hpp"

#include <optional>

namespace strafelab {
namespace {

/// Contacts count until the box has moved this far. Any less, and corners rattle.
constexpr float contact_range = 1.0F / 8.0F;

/// How far to keep from a surface that rounding alone makes the box hit.
constexpr float clearance = 1.0F / 128.0F;

bool same_surface(glm::vec3 a, glm::vec3 b) {
    return glm::dot(a, b) > 0.999999F;
}

/// The velocity nearest to `wanted` that enters none of the surfaces.
glm::vec3 fastest_way_past(glm::vec3 wanted, const Normals& surfaces) {
    const float rounding = 1e-5F * glm::length(wanted);
    glm::vec3 best = zero_vector;
    float to_beat = rounding;
    const auto consider = [&](glm::vec3 way) {
        for (const glm::vec3& normal : surfaces) {
            if (glm::dot(way, normal) < -rounding) {
                return;
            }
        }
        if (const float speed = glm::length(way); speed > to_beat) {
            best = way;
            to_beat = speed;
        }
    };
    consider(wanted);
    for (std::size_t i = 0; i < surfaces.size(); ++i) {
        consider(clipped(wanted, surfaces[i]));
        for (std::size_t j = 0; j < i; ++j) {
            const glm::vec3 crease = unit(glm::cross(surfaces[i], surfaces[j]));
            consider(crease * glm::dot(crease, wanted));
        }
    }
    return best;
}

/// Where the brushes of a steep ramp are not quite in one plane, the edge of the next one is in the
/// way. Lifts the box over such a lip, and returns the ramp's normal.
std::optional<glm::vec3> skim_lip(const Tick& tick, Move& move, glm::vec3 normal) {
    // Over this distance, a real bend in the ramp rises by more than a lip.
    constexpr float clear_run = 8.0F;
    // The sine of a turn too slight to be felt.
    constexpr float min_turn = 1.0F / 64.0F;
    const glm::vec3 began_on = tick.test_below(landing_range).normal;
    if (same_surface(began_on, normal)) {
        return std::nullopt;
    }
    const auto is_ramp = [&](glm::vec3 below) {
        return below.z > 0.0F && !tick.can_stand_on(below) && !same_surface(below, normal);
    };
    // A probe from here may find the lip again, and the start of the tick may have been in the air.
    const glm::vec3 ramp =
        is_ramp(began_on) ? began_on : tick.sweep_up(move.origin, -landing_range).normal;
    const glm::vec3 onward = unit(clipped(move.velocity, ramp));
    if (!is_ramp(ramp) || glm::dot(onward, normal) > -min_turn) {
        return std::nullopt;
    }
    const Hit lift = tick.sweep(move.origin, move.origin + ramp * max_lip_height);
    if (lift.fraction < 1.0F ||
        tick.sweep(lift.end, lift.end + onward * clear_run).fraction < 1.0F) {
        return std::nullopt;
    }
    move.origin = lift.end;
    return ramp;
}

class SmoothDeflection {
public:
    static constexpr int max_sweeps = 12;

    SmoothDeflection(const Tick& tick, const Move& move, glm::vec3 ground)
        : tick_(tick), ground_(ground), base_(move.velocity), anchor_(move.origin) {
        // Uphill, a walker starts horizontally, so that hitting the slope can throw the player.
        if (walking() && glm::dot(move.velocity, ground) < 0.0F) {
            ground_ = upward;
        }
    }

    [[nodiscard]] glm::vec3 path(const Move& move) const {
        return over_ground(move.time * move.velocity);
    }
    [[nodiscard]] static bool traps(const Hit& hit) { return hit.starts_solid; }

    void advanced(const Move& move) {
        if (glm::distance(move.origin, anchor_) > contact_range) {
            forget_contacts(move);
        }
    }

    bool turn(Move& move, glm::vec3 normal) {
        ++turns_;
        if (walking() && tick_.can_stand_on(normal) &&
            clipped(move.velocity, normal).z <= launch_speed) {
            if (same_surface(normal, ground_)) {
                move.origin = tick_.sweep_up(move.origin, clearance).end;
            }
            ground_ = normal;
            add_new(floors_, normal);
            return true;
        }
        const bool may_step = walking() ? std::abs(normal.z) < tick_.min_floor_z
                                        : is_wall(normal) && tick_.assists.air_step;
        if (may_step && climb_step(tick_, move, normal)) {
            ground_ = walking() ? upward : ground_;
            forget_contacts(move);
            return true;
        }
        if (walking() && (tick_.can_stand_on(normal) || rides_up(move.velocity, normal))) {
            ground_ = zero_vector;
        }
        if (!walking()) {
            normal = skim_lip(tick_, move, normal).value_or(normal);
        }
        add_new(move.touched, normal);
        if (!add_new(contacts_, normal)) {
            back_off(move, normal);
        }
        move.velocity = fastest_way_past(base_, obstacles());
        return move.velocity != zero_vector;
    }

    /// Every sweep was deflected, and none made progress.
    [[nodiscard]] bool is_wedged(const Move& move) const {
        return turns_ == max_sweeps && move.origin == tick_.player.origin;
    }

    [[nodiscard]] Footing footing() const {
        // A floor takes away enough of a fall to leave at most this share of it.
        const float floor_fall = 1.0F - tick_.min_floor_z * tick_.min_floor_z;
        return {ground_,
                contacts_.size() > 1 && -fastest_way_past(-upward, contacts_).z < floor_fall};
    }

private:
    [[nodiscard]] bool walking() const { return ground_ != zero_vector; }

    /// Bends a walker's horizontal displacement along the slope underfoot, and just clear of it.
    [[nodiscard]] glm::vec3 over_ground(glm::vec3 way) const {
        if (walking() && ground_.z < 1.0F) {
            const bool hemmed_in = contacts_.any([](glm::vec3 normal) { return normal.z < 0.0F; });
            way.z = (hemmed_in ? 0.0F : clearance) - glm::dot(horizontal(ground_), way) / ground_.z;
        }
        return way;
    }

    /// Whether a walker goes up a steep slope. Brushing along its foot would only make tiny hops,
    /// so it takes either speed, or a head-on push that air control can carry on.
    [[nodiscard]] bool rides_up(glm::vec3 velocity, glm::vec3 normal) const {
        constexpr float clear_rise = 60.0F;
        constexpr float steepest_creep = 0.34F;  // 70 degrees.
        const Settings::Air& air = tick_.settings.air;
        const float rise = clipped(velocity, normal).z;
        const float sideways = glm::length(clipped(velocity, unit(horizontal(normal))));
        const bool creeps = normal.z > steepest_creep && rise > tick_.forces.gravity * tick_.dt &&
                            sideways < air.max_speed;
        return !is_wall(normal) && tick_.assists.max_slope == 0.0F && (rise > clear_rise || creeps);
    }

    /// The contacts as limits on the velocity. For a walker each acts as an upright wall along
    /// the line where it meets a floor, and a ceiling may meet several.
    [[nodiscard]] Normals obstacles() const {
        if (!walking()) {
            return contacts_;
        }
        Normals upright;
        for (const glm::vec3& normal : contacts_) {
            const auto meet = [&](glm::vec3 floor) {
                upright.add(unit(horizontal(normal) - horizontal(floor) * (normal.z / floor.z)));
            };
            meet(ground_);
            for (const glm::vec3& floor : floors_) {
                if (normal.z < 0.0F && floor != ground_) {
                    meet(floor);
                }
            }
        }
        return upright;
    }

    /// Returns false if the contact is already listed.
    static bool add_new(Normals& normals, glm::vec3 normal) {
        const bool is_new = normal != zero_vector && !normals.any([normal](glm::vec3 other) {
            return same_surface(other, normal);
        });
        if (is_new) {
            normals.add(normal);
        }
        return is_new;
    }

    /// Hitting a surface that the velocity already avoids is rounding, and would hang the player.
    void back_off(Move& move, glm::vec3 normal) {
        Normals all = contacts_;
        all.add(ground_);
        const glm::vec3 away = unit(fastest_way_past(normal, all));
        const glm::vec3 offset = away * (clearance / std::max(glm::dot(away, normal), 0.125F));
        const Hit hit = tick_.sweep(move.origin, move.origin + offset);
        move.origin = hit.end;
        if (hit.fraction < 1.0F) {
            // Whatever is in the way is a contact too. If it is already listed, aim between all the
            // contacts.
            if (!add_new(contacts_, hit.normal)) {
                move.origin =
                    tick_.sweep(move.origin, move.origin + offset + hit.normal * clearance).end;
            }
        } else if (away == zero_vector) {
            // In a slot with no room to skim over an edge, that edge's other face is in the way.
            const Sweep plain{move.origin, move.origin + path(move), tick_.box(), Blockers::all,
                              Margin::quake};
            add_new(contacts_, tick_.collider.sweep(plain).normal);
        }
    }

    void forget_contacts(const Move& move) {
        contacts_.clear();
        floors_.clear();
        base_ = move.velocity;
        anchor_ = move.origin;
    }

    const Tick& tick_;
    glm::vec3 ground_;
    glm::vec3 base_;    ///< The velocity before the present contacts.
    glm::vec3 anchor_;  ///< Where it was.
    Normals contacts_;
    Normals floors_;  ///< Those that a walker has met among the contacts.
    int turns_ = 0;
};

}  // namespace

Footing slide_smoothly(const Tick& tick, Move& move, glm::vec3 ground) {
    SmoothDeflection deflection{tick, move, ground};
    if (move.velocity != zero_vector) {
        slide(tick, move, deflection);
    }
    if (move.trapped || deflection.is_wedged(move)) {
        move.velocity = zero_vector;
    }
    return deflection.footing();
}

}  // namespace strafelab
