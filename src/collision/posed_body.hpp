#pragma once

// A body's shape, the transform that puts it in the world, and sweeps through several such bodies.

#include "base/fixed_list.hpp"
#include "collision/brush_set.hpp"
#include "collision/turning.hpp"

#include <strafelab/world.hpp>

#include <glm/mat3x3.hpp>

#include <optional>
#include <vector>

namespace strafelab {

namespace detail {
struct BodyShape;
}  // namespace detail

/// The geometry of a body, where it was built. It never changes, so threads may share one.
struct detail::BodyShape {
    /// With a `pivot`, the body can be turned about that point.
    BodyShape(const World& world, const std::optional<glm::vec3>& pivot);
    /// A user's collider, to which it refers. Its bounds are unknown, so they enclose everything.
    explicit BodyShape(const Collider& collider);

    World shape;
    Box bounds;
    const Collider* foreign = nullptr;
    /// False if its brushes can be moved into the world and traced together with all others. If
    /// true, the sweep is moved into the body's space, with a box that encloses the turned one.
    bool is_swept_locally = false;
    bool is_any_box =
        false;  ///< It is one brush, which takes the size of each `PosedBody::own_box`.
    std::vector<TurnableBrush> turnable;  ///< One for each brush, if it can be turned.
};

/// Turns a body about `pivot`, and then moves it by `offset`.
struct Transform {
    glm::vec3 offset{0.0F};
    bool is_turned = false;
    glm::mat3 rotation{1.0F};
    glm::vec3 pivot{0.0F};

    /// A box that encloses the transformed one.
    [[nodiscard]] Box to_world(const Box& box) const;
    [[nodiscard]] glm::vec3 to_local(glm::vec3 point) const;

    bool operator==(const Transform& other) const {
        return offset == other.offset && is_turned == other.is_turned &&
               (!is_turned || (rotation == other.rotation && pivot == other.pivot));
    }
};

/// A body as it stands at one moment.
struct PosedBody {
    const detail::BodyShape* shape = nullptr;
    BodyId id = 0;  ///< What a hit on it has as `Hit::body`.
    bool present = true;
    Transform transform{};
    Box own_box{};  ///< Around the offset, if the shape `is_any_box`.

    [[nodiscard]] const detail::BrushSet& brushes() const {
        return detail::BrushSet::of(shape->shape);
    }
    [[nodiscard]] Box bounds() const {
        return transform.to_world(shape->is_any_box ? own_box : shape->bounds);
    }
    [[nodiscard]] bool touches(const Box& box) const;

    bool operator==(const PosedBody& other) const {
        return shape == other.shape && id == other.id && present == other.present &&
               transform == other.transform && own_box.min == other.own_box.min &&
               own_box.max == other.own_box.max;
    }
};

/// A reference to a lambda that returns nothing. Unlike `std::function`, it never allocates.
template <class... Arguments>
class Callback {
public:
    template <class Function>
    Callback(const Function& function)
        : function_(&function), call_([](const void* erased, Arguments... arguments) {
              (*static_cast<const Function*>(erased))(arguments...);
          }) {}

    void operator()(Arguments... arguments) const { call_(function_, arguments...); }

private:
    const void* function_;
    void (*call_)(const void*, Arguments...);
};

/// Moves a body's brushes into the world, one at a time.
class BrushPlacer {
public:
    /// Room for the planes of any turned brush that has bevels.
    static constexpr std::size_t max_blocks = 320;

    /// Calls `visit` for at least each brush of the body that touches `box`. A brush lasts until
    /// the next is placed, and its rank is counted from `first_rank`.
    void for_each_brush(const PosedBody& body, const Box& box, std::uint32_t first_rank,
                        Callback<const PackedBrush&> visit);

private:
    void place(const PosedBody& body, const PackedBrush& built);

    // Turning a brush is slow, and a push sweeps the same one several times, so the last is kept.
    const PackedBrush* built_ = nullptr;
    Transform transform_;
    PackedBrush placed_;
    RawArray<PlaneBlock, max_blocks> planes_;
};

/// `search(box, visit)` visits the bodies that are present and touch the box, always in the same
/// order. Of two that are hit at the same moment, the earlier in that order counts.
using BodySearch = Callback<const Box&, Callback<const PosedBody&>>;

// These two trace a static world, which may be null, and some bodies as if all were one world.
[[nodiscard]] Hit sweep_bodies(const detail::BrushSet* still, BodySearch bodies, const Sweep& sweep,
                               BrushPlacer& placer);
[[nodiscard]] Contents contents_of_bodies(const detail::BrushSet* still, BodySearch bodies,
                                          glm::vec3 point, Margin margin, BrushPlacer& placer);

/// The search that finds only this body. The body must outlive it.
[[nodiscard]] inline auto only(const PosedBody& body) {
    return [&body](const Box& box, Callback<const PosedBody&> visit) {
        if (body.touches(box)) {
            visit(body);
        }
    };
}

}  // namespace strafelab
