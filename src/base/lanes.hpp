#pragma once

// Four floats at a time. Each operation is one IEEE operation on each lane, so the SSE2 path and
// the portable one give the same bits.

#include <glm/vec3.hpp>

#include <array>
#include <cmath>
#include <cstddef>
#include <cstdint>

#if (defined(__SSE2__) || defined(_M_X64)) && !defined(STRAFELAB_PORTABLE)
#define STRAFELAB_SSE2
#include <emmintrin.h>
#endif

namespace strafelab {

/// One bit for each lane in which a comparison held.
using LaneBits = unsigned;
constexpr LaneBits z_lane = 0b0100;
constexpr LaneBits xyz_lanes = 0b0111;
constexpr LaneBits all_lanes = 0b1111;

#ifdef STRAFELAB_SSE2

class Mask4 {
public:
    explicit Mask4(__m128 lanes) : lanes_(lanes) {}
    [[nodiscard]] LaneBits bits() const { return static_cast<LaneBits>(_mm_movemask_ps(lanes_)); }
    friend Mask4 operator&(Mask4 a, Mask4 b) { return Mask4{_mm_and_ps(a.lanes_, b.lanes_)}; }

private:
    friend class Float4;

    __m128 lanes_;
};

class Float4 {
public:
    Float4() : Float4(0.0F) {}
    explicit Float4(float all) : lanes_(_mm_set1_ps(all)) {}
    explicit Float4(const std::array<float, 4>& lanes) : lanes_(_mm_loadu_ps(lanes.data())) {}
    explicit Float4(const glm::vec3& v) : lanes_(_mm_set_ps(0.0F, v.z, v.y, v.x)) {}

    [[nodiscard]] std::array<float, 4> floats() const {
        std::array<float, 4> lanes{};
        _mm_storeu_ps(lanes.data(), lanes_);
        return lanes;
    }

    /// Stores x and y together, as a copy of a vec3 loads them: a load that spans two stores
    /// stalls.
    [[nodiscard]] glm::vec3 xyz() const {
        glm::vec3 v{0.0F};
        _mm_storel_pi(reinterpret_cast<__m64*>(&v), lanes_);
        v.z = _mm_cvtss_f32(_mm_movehl_ps(lanes_, lanes_));
        return v;
    }

    /// Each lane, truncated to an integer.
    [[nodiscard]] std::array<std::int32_t, 4> whole() const {
        std::array<std::int32_t, 4> lanes{};
        _mm_storeu_si128(reinterpret_cast<__m128i*>(lanes.data()), _mm_cvttps_epi32(lanes_));
        return lanes;
    }

    template <int Lane>
    [[nodiscard]] Float4 splat() const {
        return Float4{_mm_shuffle_ps(lanes_, lanes_, _MM_SHUFFLE(Lane, Lane, Lane, Lane))};
    }

    /// These lanes where the mask holds, and `other`'s elsewhere.
    [[nodiscard]] Float4 only(Mask4 mask, Float4 other) const {
        return Float4{
            _mm_or_ps(_mm_and_ps(mask.lanes_, lanes_), _mm_andnot_ps(mask.lanes_, other.lanes_))};
    }

    friend Float4 operator+(Float4 a, Float4 b) { return Float4{_mm_add_ps(a.lanes_, b.lanes_)}; }
    friend Float4 operator-(Float4 a, Float4 b) { return Float4{_mm_sub_ps(a.lanes_, b.lanes_)}; }
    friend Float4 operator*(Float4 a, Float4 b) { return Float4{_mm_mul_ps(a.lanes_, b.lanes_)}; }
    friend Float4 operator/(Float4 a, Float4 b) { return Float4{_mm_div_ps(a.lanes_, b.lanes_)}; }
    friend Float4 lesser(Float4 a, Float4 b) { return Float4{_mm_min_ps(a.lanes_, b.lanes_)}; }
    friend Float4 greater(Float4 a, Float4 b) { return Float4{_mm_max_ps(a.lanes_, b.lanes_)}; }
    friend Float4 abs(Float4 a) { return Float4{_mm_andnot_ps(_mm_set1_ps(-0.0F), a.lanes_)}; }
    friend Float4 root(Float4 a) { return Float4{_mm_sqrt_ps(a.lanes_)}; }
    friend Mask4 operator<=(Float4 a, Float4 b) { return Mask4{_mm_cmple_ps(a.lanes_, b.lanes_)}; }
    friend Mask4 equal(Float4 a, Float4 b) { return Mask4{_mm_cmpeq_ps(a.lanes_, b.lanes_)}; }
    friend Mask4 operator<(Float4 a, Float4 b) { return Mask4{_mm_cmplt_ps(a.lanes_, b.lanes_)}; }

private:
    explicit Float4(__m128 lanes) : lanes_(lanes) {}

    __m128 lanes_;
};

#else

class Mask4 {
public:
    explicit Mask4(LaneBits bits) : bits_(bits) {}
    [[nodiscard]] LaneBits bits() const { return bits_; }
    friend Mask4 operator&(Mask4 a, Mask4 b) { return Mask4{a.bits_ & b.bits_}; }

private:
    LaneBits bits_;
};

class Float4 {
    template <class Operation>
    static Float4 each(Float4 a, Float4 b, Operation operation) {
        for (std::size_t lane = 0; lane < 4; ++lane) {
            a.lanes_[lane] = operation(a.lanes_[lane], b.lanes_[lane]);
        }
        return a;
    }

    template <class Test>
    static Mask4 where(Float4 a, Float4 b, Test test) {
        LaneBits bits = 0;
        for (std::size_t lane = 0; lane < 4; ++lane) {
            bits |= test(a.lanes_[lane], b.lanes_[lane]) ? 1U << lane : 0U;
        }
        return Mask4{bits};
    }

public:
    Float4() = default;
    explicit Float4(float all) : lanes_{all, all, all, all} {}
    explicit Float4(const std::array<float, 4>& lanes) : lanes_(lanes) {}
    explicit Float4(const glm::vec3& v) : lanes_{v.x, v.y, v.z, 0.0F} {}

    [[nodiscard]] std::array<float, 4> floats() const { return lanes_; }

    [[nodiscard]] glm::vec3 xyz() const { return {floats()[0], floats()[1], floats()[2]}; }

    /// Each lane, truncated to an integer.
    [[nodiscard]] std::array<std::int32_t, 4> whole() const {
        return {static_cast<std::int32_t>(lanes_[0]), static_cast<std::int32_t>(lanes_[1]),
                static_cast<std::int32_t>(lanes_[2]), static_cast<std::int32_t>(lanes_[3])};
    }

    template <int Lane>
    [[nodiscard]] Float4 splat() const {
        return Float4{lanes_[Lane]};
    }

    /// These lanes where the mask holds, and `other`'s elsewhere.
    [[nodiscard]] Float4 only(Mask4 mask, Float4 other) const {
        for (std::size_t lane = 0; lane < 4; ++lane) {
            other.lanes_[lane] =
                (mask.bits() >> lane & 1U) != 0 ? lanes_[lane] : other.lanes_[lane];
        }
        return other;
    }

    friend Float4 operator+(Float4 a, Float4 b) {
        return each(a, b, [](float x, float y) { return x + y; });
    }
    friend Float4 operator-(Float4 a, Float4 b) {
        return each(a, b, [](float x, float y) { return x - y; });
    }
    friend Float4 operator*(Float4 a, Float4 b) {
        return each(a, b, [](float x, float y) { return x * y; });
    }
    friend Float4 operator/(Float4 a, Float4 b) {
        return each(a, b, [](float x, float y) { return x / y; });
    }
    friend Float4 lesser(Float4 a, Float4 b) {
        return each(a, b, [](float x, float y) { return x < y ? x : y; });
    }
    friend Float4 greater(Float4 a, Float4 b) {
        return each(a, b, [](float x, float y) { return x > y ? x : y; });
    }
    friend Float4 abs(Float4 a) {
        return each(a, a, [](float x, float /*same*/) { return std::abs(x); });
    }
    friend Float4 root(Float4 a) {
        return each(a, a, [](float x, float /*same*/) { return std::sqrt(x); });
    }
    friend Mask4 operator<=(Float4 a, Float4 b) {
        return where(a, b, [](float x, float y) { return x <= y; });
    }
    friend Mask4 equal(Float4 a, Float4 b) {
        return where(a, b, [](float x, float y) { return x == y; });
    }
    friend Mask4 operator<(Float4 a, Float4 b) {
        return where(a, b, [](float x, float y) { return x < y; });
    }

private:
    std::array<float, 4> lanes_{};
};

#endif

[[nodiscard]] inline bool all_of_xyz(Mask4 mask) {
    return (mask.bits() & xyz_lanes) == xyz_lanes;
}

/// Four vectors as a structure of arrays.
struct Vec3x4 {
    Float4 x;
    Float4 y;
    Float4 z;
};

/// The vector in the first three lanes, four times.
[[nodiscard]] inline Vec3x4 spread(Float4 v) {
    return {v.splat<0>(), v.splat<1>(), v.splat<2>()};
}

/// Up to four vectors, one to a lane.
[[nodiscard]] inline Vec3x4 gather(const std::array<glm::vec3, 4>& v) {
    const auto axis = [&v](int i) {
        return Float4{std::array{v[0][i], v[1][i], v[2][i], v[3][i]}};
    };
    return {axis(0), axis(1), axis(2)};
}

[[nodiscard]] inline Vec3x4 operator+(const Vec3x4& a, const Vec3x4& b) {
    return {a.x + b.x, a.y + b.y, a.z + b.z};
}

[[nodiscard]] inline Vec3x4 operator-(const Vec3x4& a, const Vec3x4& b) {
    return {a.x - b.x, a.y - b.y, a.z - b.z};
}

[[nodiscard]] inline Vec3x4 operator*(const Vec3x4& a, Float4 factor) {
    return {a.x * factor, a.y * factor, a.z * factor};
}

[[nodiscard]] inline Float4 dot(const Vec3x4& a, const Vec3x4& b) {
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

}  // namespace strafelab
