#include "movement/rules/limit_slide.hpp"

namespace strafelab {
namespace {

bool presses_on(glm::vec3 velocity, glm::vec3 limit) {
    return glm::dot(velocity, limit) < 0.1F;
}

class LimitDeflection {
public:
    static constexpr int max_sweeps = 4;

    /// `final_velocity` has all of the tick's gravity, where `velocity` has half.
    LimitDeflection(glm::vec3 support, glm::vec3 velocity, glm::vec3 final_velocity)
        : final_(final_velocity) {
        if (support != zero_vector) {
            limits_.add(support);
        }
        limits_.add(unit(velocity));
    }

    [[nodiscard]] static glm::vec3 path(const Move& move) { return move.time * move.velocity; }
    [[nodiscard]] static bool traps(const Hit& hit) { return hit.all_solid; }
    static void advanced(const Move& /*move*/) {}

    bool turn(Move& move, glm::vec3 normal) {
        constexpr std::size_t max_limits = 5;
        move.touched.add(normal);
        if (limits_.size() == max_limits) {
            move.jammed = true;
        } else if (limits_.any(
                       [normal](glm::vec3 limit) { return glm::dot(normal, limit) > 0.99F; })) {
            move.velocity += normal;  // The same surface again: push off it.
        } else {
            limits_.add(normal);
            move.jammed = !turn_within_limits(move.velocity);
        }
        return !move.jammed;
    }

    [[nodiscard]] glm::vec3 final_velocity() const { return final_; }

private:
    bool turn_within_limits(glm::vec3& velocity) {
        const glm::vec3* const first =
            std::find_if(limits_.begin(), limits_.end(),
                         [velocity](glm::vec3 limit) { return presses_on(velocity, limit); });
        if (first == limits_.end()) {
            return true;
        }
        glm::vec3 turned = clipped_away(velocity, *first);
        glm::vec3 turned_final = clipped_away(final_, *first);
        for (const glm::vec3& second : limits_) {
            if (&second == first || !presses_on(turned, second)) {
                continue;
            }
            turned = clipped_away(turned, second);
            turned_final = clipped_away(turned_final, second);
            if (glm::dot(turned, *first) >= 0.0F) {
                continue;
            }
            const glm::vec3 crease = unit(glm::cross(*first, second));
            turned = crease * glm::dot(crease, velocity);
            turned_final = crease * glm::dot(crease, final_);
            if (limits_.any([&](const glm::vec3& third) {
                    return &third != first && &third != &second && presses_on(turned, third);
                })) {
                return false;
            }
        }
        velocity = turned;
        final_ = turned_final;
        return true;
    }

    Normals limits_;
    glm::vec3 final_;
};

}  // namespace

glm::vec3 clipped_away(glm::vec3 velocity, glm::vec3 normal) {
    constexpr float overclip = 1.001F;
    const float along = glm::dot(velocity, normal);
    return velocity - normal * (along < 0.0F ? along * overclip : along / overclip);
}

void slide_within_limits(const Tick& tick, Move& move, const LimitSlide& rules) {
    const glm::vec3 unhindered = move.velocity - rules.fall * upward;
    if (rules.with_gravity) {
        move.velocity.z = (move.velocity.z + unhindered.z) * 0.5F;
        move.velocity = clipped_away(move.velocity, rules.support);
    }
    LimitDeflection deflection{rules.support, move.velocity, unhindered};
    slide(tick, move, deflection);
    if (move.trapped) {
        move.velocity.z = 0.0F;
    } else if (move.jammed) {
        move.velocity = zero_vector;
    } else if (rules.keep_velocity) {
        move.velocity = unhindered;
    } else if (rules.with_gravity) {
        move.velocity = deflection.final_velocity();
    }
}

}  // namespace strafelab
