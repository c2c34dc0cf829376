#pragma once

// `base` has the small tools that every layer uses: these maths, SIMD lanes, boxes, hashes, lists
// that never allocate, random numbers and text. None of them depends on movement or on a map.
//
// The standard library's sine, cosine, arctangent and power differ in the last bit between
// platforms. These use only IEEE arithmetic, so a run replays with the same bits everywhere.

#include <glm/geometric.hpp>
#include <glm/mat3x3.hpp>
#include <glm/vec3.hpp>

#include <algorithm>
#include <bit>
#include <cassert>
#include <cmath>
#include <cstdint>
#include <numbers>

namespace strafelab {

struct SinCos {
    float sin = 0.0F;
    float cos = 1.0F;
};

/// The sine and cosine of the angle plus `quarters` times 90 degrees.
[[nodiscard]] inline SinCos plus_quarter_turns(SinCos angle, std::int32_t quarters) {
    switch (quarters & 3) {
    case 0:
        return angle;
    case 1:
        return {angle.cos, -angle.sin};
    case 2:
        return {-angle.sin, -angle.cos};
    default:
        return {-angle.cos, angle.sin};
    }
}

/// Sine and cosine of an angle in degrees. Right angles are exact.
[[nodiscard]] inline SinCos sin_cos(float degrees) {
    const double angle = std::abs(degrees) < 1e9F ? degrees : std::fmod(double{degrees}, 360.0);
    const auto quarters =
        static_cast<std::int32_t>(angle * (1.0 / 90.0) + std::copysign(0.5, angle));
    const double x = (angle - 90.0 * quarters) * (std::numbers::pi / 180.0);

    // Taylor series: within 45 degrees, the terms left out are far below a float's last bit.
    const double x2 = x * x;
    const double x4 = x2 * x2;
    const double x8 = x4 * x4;
    const auto sine =
        static_cast<float>(x * ((1.0 - x2 * (1.0 / 6)) + x4 * (1.0 / 120 - x2 * (1.0 / 5040)) +
                                x8 * (1.0 / 362880 - x2 * (1.0 / 39916800))));
    const auto cosine = static_cast<float>((1.0 - x2 * 0.5) + x4 * (1.0 / 24 - x2 * (1.0 / 720)) +
                                           x8 * (1.0 / 40320 - x2 * (1.0 / 3628800)));
    return plus_quarter_turns({sine, cosine}, quarters);
}

/// The degrees from +x to the point, from -180 to 180; 0 for the origin.
[[nodiscard]] inline float angle_to(float x, float y) {
    const double across = std::min(std::abs(x), std::abs(y));
    const double along = std::max(std::abs(x), std::abs(y));
    if (along == 0.0) {
        return 0.0F;
    }
    // The tangent of half the angle to the nearest axis, for which the series is quick.
    const double tangent = across / (along + std::sqrt(across * across + along * along));
    double series = 0.0;
    for (const double factor :
         {1.0 / 17, 1.0 / 15, 1.0 / 13, 1.0 / 11, 1.0 / 9, 1.0 / 7, 1.0 / 5, 1.0 / 3, 1.0}) {
        series = factor - tangent * tangent * series;
    }
    double degrees = tangent * series * (360.0 / std::numbers::pi);
    degrees = std::abs(y) > std::abs(x) ? 90.0 - degrees : degrees;
    return std::copysign(static_cast<float>(x < 0.0F ? 180.0 - degrees : degrees), y);
}

[[nodiscard]] inline float yaw_of(glm::vec3 way) {
    return angle_to(way.x, way.y);
}

/// The shortest turn from one angle to another, in degrees from -180 to 180.
[[nodiscard]] inline float shortest_turn(float from, float to) {
    const float turn = to - from;
    return std::abs(turn) <= 180.0F ? turn : std::remainder(turn, 360.0F);
}

/// `base` from 0 to 1, raised to an `exponent` from 0 to about 100.
[[nodiscard]] inline double power(double base, double exponent) {
    double result = 1.0;
    for (; exponent >= 1.0; exponent -= 1.0) {
        result *= base;
    }
    // Each binary digit of the fraction stands for one more square root.
    for (int digit = 0; digit < 24 && exponent > 0.0; ++digit) {
        base = std::sqrt(base);
        exponent *= 2.0;
        if (exponent >= 1.0) {
            result *= base;
            exponent -= 1.0;
        }
    }
    return result;
}

inline constexpr glm::vec3 zero_vector{0.0F, 0.0F, 0.0F};
inline constexpr glm::vec3 upward{0.0F, 0.0F, 1.0F};

/// The same as `v == zero_vector`, with one branch in place of six.
[[nodiscard]] inline bool is_zero(const glm::vec3& v) {
    const auto bits = [](float number) { return std::bit_cast<std::uint32_t>(number); };
    return (bits(v.x) | bits(v.y) | bits(v.z)) << 1U == 0;
}

/// The x and y parts.
[[nodiscard]] inline glm::vec3 horizontal(glm::vec3 v) {
    return {v.x, v.y, 0.0F};
}

[[nodiscard]] inline float horizontal_length(glm::vec3 v) {
    return std::sqrt(v.x * v.x + v.y * v.y);
}

/// The unit vector, or zero for zero.
[[nodiscard]] inline glm::vec3 unit(glm::vec3 v) {
    const float length = glm::length(v);
    return length > 0.0F ? v * (1.0F / length) : zero_vector;
}

/// A right-handed turn about a unit axis.
class Turn {
public:
    Turn(glm::vec3 axis, float degrees) : axis_(axis), angle_(sin_cos(degrees)) {}

    [[nodiscard]] glm::vec3 operator()(glm::vec3 v) const {
        const glm::vec3 along = axis_ * glm::dot(axis_, v);
        return along + (v - along) * angle_.cos + glm::cross(axis_, v) * angle_.sin;
    }

private:
    glm::vec3 axis_;
    SinCos angle_;
};

/// The turn that an entity's pitch, yaw and roll stand for.
[[nodiscard]] inline glm::mat3 rotation_of(glm::vec3 angles) {
    const SinCos pitch = sin_cos(angles.x);
    const SinCos yaw = sin_cos(angles.y);
    const SinCos roll = sin_cos(angles.z);
    return glm::mat3{yaw.cos, yaw.sin, 0, -yaw.sin, yaw.cos, 0, 0, 0, 1} *
           glm::mat3{pitch.cos, 0, -pitch.sin, 0, 1, 0, pitch.sin, 0, pitch.cos} *
           glm::mat3{1, 0, 0, 0, roll.cos, roll.sin, 0, -roll.sin, roll.cos};
}

/// The nearest point whose coordinates are multiples of `spacing`, a power of two.
[[nodiscard]] inline glm::vec3 on_grid(glm::vec3 point, float spacing) {
    assert(spacing > 0.0F);
    return glm::round(point / spacing) * spacing;
}

/// The directions of a view.
struct Axes {
    glm::vec3 forward{0.0F};
    glm::vec3 right{0.0F};
};

[[nodiscard]] inline Axes yaw_axes(SinCos yaw) {
    return {{yaw.cos, yaw.sin, 0.0F}, {yaw.sin, -yaw.cos, 0.0F}};
}

[[nodiscard]] inline Axes yaw_axes(float yaw) {
    return yaw_axes(sin_cos(yaw));
}

[[nodiscard]] inline Axes view_axes(float pitch, SinCos yaw) {
    const SinCos tilt = sin_cos(pitch);
    return {{tilt.cos * yaw.cos, tilt.cos * yaw.sin, -tilt.sin}, yaw_axes(yaw).right};
}

[[nodiscard]] inline Axes view_axes(float pitch, float yaw) {
    return view_axes(pitch, sin_cos(yaw));
}

[[nodiscard]] inline glm::vec3 up_of(const Axes& axes) {
    return glm::cross(axes.right, axes.forward);
}

/// Positive `roll` lowers the right side.
[[nodiscard]] inline Axes rolled(const Axes& axes, float roll) {
    const SinCos lean = sin_cos(roll);
    return {axes.forward, lean.cos * axes.right - lean.sin * up_of(axes)};
}

}  // namespace strafelab
