#include "collision/seams.hpp"

#include "base/maths.hpp"

#include <glm/common.hpp>

#include <algorithm>
#include <bit>
#include <cstdint>
#include <limits>
#include <utility>

namespace strafelab {

float height_over(const Triangle& triangle, glm::vec3 normal, glm::vec3 origin, const Box& box) {
    const glm::vec3 nearest = glm::min(normal * box.min, normal * box.max);
    const auto& [a, b, c] = triangle.corners;
    return std::min({glm::dot(normal, origin - a), glm::dot(normal, origin - b),
                     glm::dot(normal, origin - c)}) +
           (nearest.x + nearest.y + nearest.z);
}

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
        const float behind = -height_over(triangle, -normal, origin_, box_);
        if (ahead > 2.0F * slack_) {
            sum += static_cast<int>(1000.0F * ahead / (ahead + std::max(behind, 0.0F)));
        }
    }
    return sum;
}

glm::vec3 Seam::normal(const Triangle& hit, glm::vec3 entered, glm::vec3 way) const {
    glm::vec3 best = entered;
    std::pair least{std::numeric_limits<int>::max(), 0.0F};
    const auto is_touched = [&](glm::vec3 normal) {
        return normal != zero_vector && height_over(hit, normal, origin_, box_) > -slack_;
    };
    const auto consider = [&](glm::vec3 normal) {
        const std::pair cost{sticking_out(normal), std::abs(glm::dot(normal, way))};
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

    // A face speaks for the bevels that differ little from it: they touch far along it.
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

}  // namespace strafelab
