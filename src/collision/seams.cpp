#include "collision/seams.hpp"

#include "base/maths.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <limits>
#include <tuple>

namespace strafelab {

namespace {

/// `height_over`, along four unit vectors.
Float4 heights_over(const Triangle& triangle, const Vec3x4& normals, glm::vec3 origin,
                    const Box& box) {
    const auto nearest = [](Float4 normal, float low, float high) {
        return lesser(normal * Float4{low}, normal * Float4{high});
    };
    const auto over = [&](glm::vec3 corner) {
        return dot(normals, spread(Float4{origin - corner}));
    };
    const auto& [a, b, c] = triangle.corners;
    return lesser(lesser(over(a), over(b)), over(c)) +
           (nearest(normals.x, box.min.x, box.max.x) + nearest(normals.y, box.min.y, box.max.y) +
            nearest(normals.z, box.min.z, box.max.z));
}

}  // namespace

void Seam::add(const Triangle& triangle) {
    Triangle* const place =
        std::find_if_not(triangles_.begin(), triangles_.end(),
                         [&](const Triangle& other) { return precedes(other, triangle); });
    if (place != triangles_.end() && !precedes(triangle, *place)) {
        return;
    }
    if (triangles_.full() && place != triangles_.end()) {
        triangles_.remove_last();
    }
    triangles_.insert(place, triangle);
}

bool precedes(const Triangle& a, const Triangle& b) {
    const auto word = [](const Triangle& triangle, std::size_t i) {
        const glm::vec3& part = i < 9 ? triangle.corners[i / 3] : triangle.normal;
        return std::bit_cast<std::uint32_t>(part[static_cast<int>(i % 3)]);
    };
    for (std::size_t i = 0; i < 12; ++i) {
        if (word(a, i) != word(b, i)) {
            return word(a, i) < word(b, i);
        }
    }
    return false;
}

/// In thousandths of each triangle's depth, as the box sees it.
int Seam::sticking_out(glm::vec3 normal) const {
    int sum = 0;
    for (const Triangle& triangle : triangles_) {
        const float ahead = -height_over(triangle, normal, origin_, box_);
        if (ahead > 2.0F * contact_tolerance) {
            const float behind = -height_over(triangle, -normal, origin_, box_);
            sum += static_cast<int>(1000.0F * ahead / (ahead + std::max(behind, 0.0F)));
        }
    }
    return sum;
}

glm::vec3 Seam::normal(const Triangle& hit, glm::vec3 entered, glm::vec3 way) const {
    glm::vec3 best = entered;
    std::tuple least{std::numeric_limits<int>::max(), false, 0.0F};
    const bool is_landing = horizontal(way) == zero_vector && entered.z >= min_landing_z;
    // Which of four planes separate the box from the triangle.
    const auto touched = [&](const Vec3x4& normals) {
        return ((Float4{-contact_tolerance} < heights_over(hit, normals, origin_, box_)) &
                (Float4{} < abs(normals.x) + abs(normals.y) + abs(normals.z)))
            .bits();
    };
    const auto consider = [&](glm::vec3 normal) {
        std::tuple cost{0, is_landing && normal.z < min_landing_z, std::abs(glm::dot(normal, way))};
        if (cost < least) {  // Otherwise it loses even if nothing sticks out.
            std::get<0>(cost) = sticking_out(normal);
        }
        if (cost < least) {
            least = cost;
            best = normal;
        }
    };

    glm::vec3 own_face = zero_vector;
    for (const float sign : {1.0F, -1.0F}) {
        if (touched(spread(Float4{sign * hit.normal})) != 0) {
            own_face = sign * hit.normal;
            consider(own_face);
        }
        for (std::size_t first = 0; first < triangles_.size(); first += 4) {
            std::array<glm::vec3, 4> normals{};
            for (std::size_t i = first; i < std::min(first + 4, triangles_.size()); ++i) {
                normals[i - first] = sign * triangles_[i].normal;
            }
            for (LaneBits lanes = touched(gather(normals)); lanes != 0; lanes &= lanes - 1) {
                consider(normals[static_cast<std::size_t>(std::countr_zero(lanes))]);
            }
        }
    }

    // A face replaces the bevels that are nearly parallel to it, since they touch it along its
    // length.
    const Float4 like_face{0.9F};
    const auto bevels_touched = [&](const Vec3x4& normals) {
        return touched(normals) & (dot(normals, spread(Float4{own_face})) < like_face).bits();
    };
    for (const glm::vec3 axis : {glm::vec3{1, 0, 0}, glm::vec3{0, 1, 0}, glm::vec3{0, 0, 1}}) {
        std::array<glm::vec3, 4> normals{axis};
        for (std::size_t edge = 0; edge < 3; ++edge) {
            const glm::vec3 across =
                glm::cross(hit.corners[(edge + 1) % 3] - hit.corners[edge], axis);
            const float length = glm::length(across);
            normals[edge + 1] = length > 1e-6F ? across / length : zero_vector;
        }
        const LaneBits ahead = bevels_touched(gather(normals));
        const LaneBits behind = bevels_touched(gather(normals) * Float4{-1.0F});
        for (LaneBits lanes = ahead | behind; lanes != 0; lanes &= lanes - 1) {
            const auto lane = static_cast<std::size_t>(std::countr_zero(lanes));
            if ((ahead >> lane & 1U) != 0) {
                consider(normals[lane]);
            }
            if ((behind >> lane & 1U) != 0) {
                consider(-normals[lane]);
            }
        }
    }
    return best;
}

/// Whether the box is in front of a face with about this normal, and that face reaches back from
/// the blocking plane. So it is false at an outer edge, such as the nose of a step.
bool Seam::slides_along(glm::vec3 normal, glm::vec3 blocking) const {
    return std::ranges::any_of(triangles_, [&](const Triangle& triangle) {
        const float cosine = glm::dot(triangle.normal, normal);
        const glm::vec3 front = cosine < 0.0F ? -triangle.normal : triangle.normal;
        return std::abs(cosine) > coplanar_cosine &&
               height_over(triangle, front, origin_, box_) > -contact_tolerance &&
               height_over(triangle, blocking, origin_, box_) < -max_lip_height;
    });
}

std::optional<glm::vec3> Seam::normal_over_lip(const Triangle& hit, glm::vec3 blocking) const {
    // A face at a slight angle is a bend in the surface, but a bevel at any angle is not.
    const bool is_face = std::ranges::any_of(triangles_, [&](const Triangle& triangle) {
        return std::abs(glm::dot(triangle.normal, blocking)) > parallel_cosine;
    });
    const float same_plane = is_face ? coplanar_cosine : parallel_cosine;
    std::optional<glm::vec3> best;
    float lowest = max_lip_height;
    for (const Triangle& triangle : triangles_) {
        for (const glm::vec3 normal : {triangle.normal, -triangle.normal}) {
            const float lip = -height_over(hit, normal, origin_, box_);
            if (lip < lowest && glm::dot(normal, blocking) < same_plane &&
                slides_along(normal, blocking)) {
                lowest = lip;
                best = normal + 0.0F;  // Never -0.
            }
        }
    }
    return best;
}

}  // namespace strafelab
