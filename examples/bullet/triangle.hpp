#pragma once

#include <strafelab/collider.hpp>

#include <array>

namespace example {

/// Sweeps a box against the triangles that it is given, exactly. Bullet's own sweep reports a
/// terrain's inner edges as small walls, which stop a runner.
class TriangleSweep {
public:
    /// `skin` is the gap that is kept from a triangle that is hit.
    TriangleSweep(const strafelab::Sweep& sweep, float skin) : sweep_(sweep), skin_(skin) {}

    void add(const std::array<glm::vec3, 3>& corners, std::uint32_t body);

    /// All but its `end`.
    [[nodiscard]] const strafelab::Hit& hit() const { return hit_; }

private:
    strafelab::Sweep sweep_;
    double skin_;
    double first_entry_ = 1.0;
    strafelab::Hit hit_;
};

}  // namespace example
