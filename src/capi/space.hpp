#pragma once

#include "capi/boundary.hpp"

#include <strafelab/collider.hpp>
#include <strafelab/mover.hpp>

#include <glm/vec3.hpp>

namespace strafelab::capi {

/// Converts between a caller's axes, lengths and angles and ours. Only a scale that is not a power
/// of two causes rounding, so the same scene has the same bits with any axes.
class Space {
public:
    explicit Space(const strafelab_space* space);

    [[nodiscard]] glm::vec3 direction_in(const strafelab_vec3& v) const {
        return y_up_ ? glm::vec3{v.x, signed_by(-hand_, v.z), v.y} : glm::vec3{v.x, v.y, v.z};
    }
    [[nodiscard]] strafelab_vec3 direction_out(glm::vec3 v) const {
        return y_up_ ? strafelab_vec3{v.x, v.z, signed_by(-hand_, v.y)}
                     : strafelab_vec3{v.x, v.y, v.z};
    }

    [[nodiscard]] float length_in(float length) const { return length / scale_; }
    [[nodiscard]] float length_out(float length) const { return length * scale_; }
    [[nodiscard]] glm::vec3 in(const strafelab_vec3& v) const { return direction_in(v) / scale_; }
    [[nodiscard]] strafelab_vec3 out(glm::vec3 v) const { return direction_out(v * scale_); }

    /// Throws `Error` for a vector that is missing, NaN or absurd.
    [[nodiscard]] glm::vec3 checked_in(const strafelab_vec3* v, const char* name) const;
    [[nodiscard]] Placement placement_in(const strafelab_placement* placement) const;
    [[nodiscard]] Box box_in(const strafelab_box* box, const char* name) const;

    [[nodiscard]] strafelab_placement placement_out(const Placement& placement) const;
    [[nodiscard]] strafelab_box box_out(const Box& box) const;

    /// The same in both directions.
    [[nodiscard]] float turn(float degrees) const { return signed_by(hand_, degrees); }

    [[nodiscard]] float yaw_in(float yaw) const { return y_up_ ? 90.0F + hand_ * yaw : yaw; }
    [[nodiscard]] float yaw_out(float yaw) const { return y_up_ ? turn(yaw - 90.0F) : yaw; }
    [[nodiscard]] float pitch_in(float pitch) const { return y_up_ ? turn(-pitch) : pitch; }
    [[nodiscard]] float pitch_out(float pitch) const { return pitch_in(pitch); }
    [[nodiscard]] float roll_out(float roll) const { return y_up_ ? signed_by(-1.0F, roll) : roll; }

private:
    /// Never -0.
    static float signed_by(float sign, float number) { return sign * number + 0.0F; }

    bool y_up_ = false;
    float hand_ = 1.0F;  ///< -1 is left.
    float scale_ = 1.0F;
};

// Each of these throws `Error` for a value that the C header does not have.
[[nodiscard]] Surface surface_in(std::uint32_t bits, float friction);
[[nodiscard]] Contents contents_in(std::uint32_t contents);

[[nodiscard]] constexpr std::uint32_t bit_if(bool is_set, std::uint32_t bit) {
    return is_set ? bit : 0;
}

[[nodiscard]] std::uint32_t bits_of(const Surface& surface);
[[nodiscard]] std::uint32_t contents_out(Contents contents);

}  // namespace strafelab::capi
