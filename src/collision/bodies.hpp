#pragma once

#include "collision/grid.hpp"
#include "collision/hull.hpp"
#include "collision/posed_body.hpp"

#include <strafelab/world.hpp>

#include <cassert>
#include <vector>

namespace strafelab {

/// A body's position relative to where it was built: turned about its pivot, and then moved.
struct Pose {
    glm::vec3 offset{0.0F};
    float degrees = 0.0F;
    bool present = true;

    bool operator==(const Pose&) const = default;
};

/// The line that a body turns about.
struct Hinge {
    glm::vec3 pivot{0.0F};
    glm::vec3 axis{0.0F};  ///< A unit vector; zero for a body that never turns.
};

[[nodiscard]] inline Transform transform_of(const Hinge& hinge, const Pose& pose) {
    return pose.degrees == 0.0F
               ? Transform{.offset = pose.offset}
               : Transform{pose.offset, true, matrix_of({hinge.axis, pose.degrees}), hinge.pivot};
}

/// Where a point of a body is when the body has that pose.
[[nodiscard]] glm::vec3 posed(glm::vec3 point, const Hinge& hinge, const Pose& pose);
[[nodiscard]] Box posed(const Box& box, const Hinge& hinge, const Pose& pose);

/// All the space that a box passes through in a whole turn.
[[nodiscard]] Box turning_room(const Box& box, const Hinge& hinge);

/// What a body is made from.
struct BodyDef {
    std::vector<Brush> brushes;
    Box range;  ///< All the space in which it can ever matter.
    Hinge hinge{};
    bool is_zone = false;  ///< It stands still and stops nothing, and is only ever touched.
    std::vector<Hulls> hulls{};
    std::vector<Mesh> meshes{};
};

/// A door, a train or a trigger of a level.
struct Body : detail::BodyShape {
    explicit Body(const World& still) : BodyShape(World{}, std::nullopt) {
        shape = still;
        bounds = {};
    }
    explicit Body(const BodyDef& def);

    Box range;  ///< All the space in which it can ever matter.
    Hinge hinge;
    bool is_zone = false;
    bool is_box = false;  ///< It fills its bounds.
};

/// A level's static world and all its bodies, with a grid to find them by. It never changes: a
/// `LevelScene` says where the bodies are now.
class Bodies {
public:
    /// The definitions become the bodies 1, 2, 3 and so on.
    Bodies(const World& still, const std::vector<BodyDef>& defs);
    Bodies() : Bodies(World{}, {}) {}

    [[nodiscard]] const World& still() const { return all_.front().shape; }
    [[nodiscard]] const Body& operator[](BodyId body) const {
        assert(body < all_.size());
        return all_[body];
    }
    /// The number of bodies, counting the static world.
    [[nodiscard]] BodyId size() const { return static_cast<BodyId>(all_.size()); }

    /// Calls `visit(id)` at least once for each body, other than the static world, whose range
    /// touches the box.
    template <class Visit>
    void for_each_in(Float4 low, Float4 high, Visit visit) const {
        ranges_.for_each_overlap(low, high, [&visit](std::uint32_t index) { visit(index + 1); });
    }

private:
    std::vector<Body> all_;
    Grid ranges_;
};

}  // namespace strafelab
