#include "collision/turning.hpp"

#include "base/box.hpp"
#include "collision/brush.hpp"

#include <algorithm>
#include <cassert>

namespace strafelab {
namespace {

/// A brush with more faces is so round that bevels would change little, and they cost a great deal.
constexpr std::size_t max_faces_bevelled = 64;

/// Corners nearer than this are one, and so are heights above a plane.
constexpr float same_place = 0.01F;

void add_distinct(std::vector<glm::vec3>& all, glm::vec3 one, float within) {
    if (std::none_of(all.begin(), all.end(),
                     [=](glm::vec3 other) { return glm::distance(one, other) < within; })) {
        all.push_back(one);
    }
}

}  // namespace

TurnableBrush::TurnableBrush(const Brush& brush, glm::vec3 pivot) {
    const detail::BrushShape& shape = detail::BrushShape::of(brush);
    for (const Facet& facet : intersect(face_planes(brush)).facets) {
        faces_.push_back({facet.plane.normal, shape.is_slick(facet.source)});
        for (std::size_t i = 0; i < facet.corners.size(); ++i) {
            add_distinct(corners_, facet.corners[i] - glm::dvec3{pivot}, same_place);
            const glm::vec3 edge{facet.corners[(i + 1) % facet.corners.size()] - facet.corners[i]};
            // Each edge is met once in each direction.
            const bool is_first = glm::dot(edge, glm::vec3{0.8132F, 0.4727F, 0.3395F}) >= 0.0F;
            if (is_first && glm::length(edge) > same_place && shape.faces <= max_faces_bevelled) {
                add_distinct(edges_, unit(edge), 1e-4F);
            }
        }
    }
    // A brush that is too thin to rebuild from its planes is turned as its bounding box.
    for (unsigned corner = 0; faces_.empty() && corner < 8; ++corner) {
        corners_.push_back(corner_of(shape.bounds, corner) - pivot);
    }
}

class TurnableBrush::Placer {
public:
    Placer(const TurnableBrush& outline, PackedBrush& brush, std::span<PlaneBlock> room,
           const glm::mat3& turned, glm::vec3 pivot)
        : corners_(outline.corners_), brush_(brush), room_(room), pivot_(pivot), turned_(turned) {
        Box bounds = no_box();
        for (const glm::vec3& corner : corners_) {
            const glm::vec3 placed = turned_ * corner + pivot;
            bounds = united(bounds, {placed, placed});
        }
        brush.min = Float4{bounds.min};
        brush.max = Float4{bounds.max};
        brush.slick_sides = 0;
        brush.slanted = {};
    }

    void add_face(const Face& face) { add(turned_ * face.normal, face.slick, 1); }

    void add_bevels(glm::vec3 edge) {
        for (const glm::vec3 axis : {glm::vec3{1, 0, 0}, glm::vec3{0, 1, 0}, glm::vec3{0, 0, 1}}) {
            const glm::vec3 across = glm::cross(turned_ * edge, axis);
            if (glm::length(across) > 1e-4F) {
                add(unit(across), false, 2);
                add(-unit(across), false, 2);
            }
        }
    }

private:
    /// Adds the plane that touches the brush from that side, if it does so at enough corners.
    void add(glm::vec3 normal, bool slick, int min_corners) {
        for (int axis = 0; axis < 3; ++axis) {
            if (std::abs(normal[(axis + 1) % 3]) + std::abs(normal[(axis + 2) % 3]) < 1e-6F) {
                const int side = normal[axis] > 0.0F ? axis : axis + 4;
                brush_.slick_sides |= static_cast<std::uint8_t>(slick ? 1 << side : 0);
                return;
            }
        }
        const glm::vec3 own = normal * turned_;
        float reach = std::numeric_limits<float>::lowest();
        for (const glm::vec3& corner : corners_) {
            reach = std::max(reach, glm::dot(own, corner));
        }
        const auto touches = [&](glm::vec3 corner) {
            return glm::dot(own, corner) > reach - same_place;
        };
        if (std::count_if(corners_.begin(), corners_.end(), touches) < min_corners) {
            return;
        }

        const std::size_t lane = count_ % 4;
        last_planes_[lane] = {normal, reach + glm::dot(normal, pivot_)};
        PlaneBlock& block = room_[count_ / 4];
        block = block_of(std::span{last_planes_}.first(lane + 1),
                         (lane > 0 ? block.slick : 0U) | (slick ? 1U << lane : 0U));
        brush_.slanted = room_.first(count_++ / 4 + 1);
    }

    std::span<const glm::vec3> corners_;
    PackedBrush& brush_;
    std::span<PlaneBlock> room_;
    glm::vec3 pivot_;
    glm::mat3 turned_;
    std::array<glm::vec4, 4> last_planes_{};
    std::size_t count_ = 0;
};

void TurnableBrush::place(PackedBrush& brush, std::span<PlaneBlock> room, const glm::mat3& turned,
                          glm::vec3 pivot) const {
    assert(room.size() >= blocks());
    Placer placer{*this, brush, room, turned, pivot};
    for (const Face& face : faces_) {
        placer.add_face(face);
    }
    for (const glm::vec3& edge : edges_) {
        placer.add_bevels(edge);
    }
}

}  // namespace strafelab
