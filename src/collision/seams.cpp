#include "collision/seams.hpp"

#include "base/maths.hpp"

#include <algorithm>
#include <bit>
#include <cstdint>
#include <limits>
#include <tuple>

namespace strafelab {

void Seam::add(const Triangle& triangle) {
    const auto bits = [](const Triangle& one) {
        return std::bit_cast<std::array<std::uint32_t, 12>>(one);
    };
    std::size_t place = 0;
    while (place < count_ && bits(triangles_[place]) < bits(triangle)) {
        ++place;
    }
    if (place == triangles_.size() ||
        (place < count_ && bits(triangles_[place]) == bits(triangle))) {
        return;
    }
    count_ = std::min(count_ + 1, triangles_.size());
    for (std::size_t i = count_ - 1; i > place; --i) {
        triangles_[i] = triangles_[i - 1];
    }
    triangles_[place] = triangle;
}

/// In thousandths of each triangle's depth, as the box sees it.
int Seam::sticking_out(glm::vec3 normal) const {
    int sum = 0;
    for (const Triangle& triangle : std::span{triangles_}.first(count_)) {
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
    const auto is_touched = [&](glm::vec3 normal) {
        return normal != zero_vector &&
               height_over(hit, normal, origin_, box_) > -contact_tolerance;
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
        if (is_touched(sign * hit.normal)) {
            own_face = sign * hit.normal;
            consider(own_face);
        }
        for (const Triangle& triangle : std::span{triangles_}.first(count_)) {
            if (is_touched(sign * triangle.normal)) {
                consider(sign * triangle.normal);
            }
        }
    }

    // A face replaces the bevels that are nearly parallel to it, since they touch it along its
    // length.
    constexpr float like_face = 0.9F;
    const auto consider_bevel = [&](glm::vec3 either_way) {
        for (const glm::vec3 normal : {either_way, -either_way}) {
            if (glm::dot(normal, own_face) < like_face && is_touched(normal)) {
                consider(normal);
            }
        }
    };
    for (const glm::vec3 axis : {glm::vec3{1, 0, 0}, glm::vec3{0, 1, 0}, glm::vec3{0, 0, 1}}) {
        consider_bevel(axis);
        for (std::size_t edge = 0; edge < 3; ++edge) {
            const glm::vec3 across =
                glm::cross(hit.corners[(edge + 1) % 3] - hit.corners[edge], axis);
            const float length = glm::length(across);
            consider_bevel(length > 1e-6F ? across / length : zero_vector);
        }
    }
    return best;
}

/// Whether the box is in front of a face with about this normal, and that face reaches back from
/// the blocking plane. So it is false at an outer edge, such as the nose of a step.
bool Seam::slides_along(glm::vec3 normal, glm::vec3 blocking) const {
    return std::ranges::any_of(std::span{triangles_}.first(count_), [&](const Triangle& triangle) {
        const float cosine = glm::dot(triangle.normal, normal);
        const glm::vec3 front = cosine < 0.0F ? -triangle.normal : triangle.normal;
        return std::abs(cosine) > coplanar_cosine &&
               height_over(triangle, front, origin_, box_) > -contact_tolerance &&
               height_over(triangle, blocking, origin_, box_) < -max_lip_height;
    });
}

std::optional<glm::vec3> Seam::normal_over_lip(const Triangle& hit, glm::vec3 blocking) const {
    // A face at a slight angle is a bend in the surface, but a bevel at any angle is not.
    const bool is_face =
        std::ranges::any_of(std::span{triangles_}.first(count_), [&](const Triangle& triangle) {
            return std::abs(glm::dot(triangle.normal, blocking)) > parallel_cosine;
        });
    const float same_plane = is_face ? coplanar_cosine : parallel_cosine;
    std::optional<glm::vec3> best;
    float lowest = max_lip_height;
    for (const Triangle& triangle : std::span{triangles_}.first(count_)) {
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
