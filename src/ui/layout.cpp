#include "ui/layout.hpp"

#include <glm/common.hpp>
#include <glm/vector_relational.hpp>

#include <algorithm>
#include <cmath>
#include <limits>

namespace strafelab {

Rect Layout::dock(Edge edge, float depth) {
    const int axis = edge == Edge::left ? 0 : 1;
    Rect strip = viewport_;
    strip.size[axis] = std::min(std::ceil(depth), viewport_.size[axis]);
    const float lost = std::min(strip.size[axis] + gap_, viewport_.size[axis]);
    if (edge == Edge::bottom) {
        strip.corner[axis] = viewport_.end()[axis] - strip.size[axis];
    } else {
        viewport_.corner[axis] += lost;
    }
    viewport_.size[axis] -= lost;
    return strip;
}

bool Layout::is_free(const Rect& rect) const {
    const auto is_near = [&](const Rect& other) {
        return glm::all(glm::lessThan(rect.corner, other.end() + gap_)) &&
               glm::all(glm::lessThan(other.corner, rect.end() + gap_));
    };
    return glm::all(glm::lessThanEqual(viewport_.corner, rect.corner)) &&
           glm::all(glm::lessThanEqual(rect.end(), viewport_.end())) &&
           std::none_of(taken_.begin(), taken_.end(), is_near);
}

bool Layout::take(const Rect& rect) {
    const bool free = is_free(rect);
    if (free) {
        taken_.push_back(rect);
    }
    return free;
}

/// On each axis the nearest free place is either the wanted one, or touches an edge or an overlay.
std::vector<float> Layout::stops(int axis, const Rect& wanted) const {
    const float length = wanted.size[axis];
    std::vector<float> all{wanted.corner[axis], viewport_.corner[axis],
                           viewport_.end()[axis] - length};
    for (const Rect& other : taken_) {
        all.insert(all.end(), {other.end()[axis] + gap_, other.corner[axis] - gap_ - length});
    }
    return all;
}

std::optional<Rect> Layout::place(const WantedPlace& wanted_place, glm::vec2 size) {
    const Rect wanted{glm::round(wanted_place.point - wanted_place.anchor * size), glm::ceil(size)};
    const std::vector<float> columns = stops(0, wanted);
    std::optional<Rect> best;
    float least = std::numeric_limits<float>::max();
    for (const float y : stops(1, wanted)) {
        for (const float x : columns) {
            const float distance = std::abs(x - wanted.corner.x) + std::abs(y - wanted.corner.y);
            if (const Rect rect{{x, y}, wanted.size}; distance < least && is_free(rect)) {
                best = rect;
                least = distance;
            }
        }
    }
    if (best) {
        taken_.push_back(*best);
    }
    return best;
}

std::optional<Rect> Layout::place(const WantedPlace& wanted_place, glm::vec2 size,
                                  glm::vec2 least) {
    for (const float shrunk : {0.0F, 0.25F, 0.5F, 0.75F, 1.0F}) {
        if (const std::optional<Rect> rect = place(wanted_place, glm::mix(size, least, shrunk))) {
            return rect;
        }
    }
    return std::nullopt;
}

}  // namespace strafelab
