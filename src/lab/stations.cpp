#include "lab/stations.hpp"

#include <glm/geometric.hpp>

namespace strafelab {
namespace {

template <class Wanted>
const Sign* sign_within_reach(const Level& level, glm::vec3 place, Wanted is_wanted) {
    float nearest = 320.0F;
    const Sign* found = nullptr;
    for (const Sign& sign : level.signs) {
        const float distance = glm::distance(sign.origin, place);
        if (is_wanted(sign) && distance < nearest) {
            nearest = distance;
            found = &sign;
        }
    }
    return found;
}

}  // namespace

const Sign* offer_at(const Level& level, glm::vec3 place) {
    return sign_within_reach(level, place, [](const Sign& sign) { return !sign.offer.empty(); });
}

bool has_left_station(const Sign& sign, const Level& level, glm::vec3 place, bool was_placed) {
    constexpr float forecourt = 640.0F;
    constexpr float longest_lane = 2560.0F;
    const float distance = glm::distance(sign.origin, place);
    const auto is_board = [](const Sign& other) {
        return !other.message.empty() || !other.offer.empty();
    };
    return distance > forecourt && (was_placed || distance > longest_lane ||
                                    sign_within_reach(level, place, is_board) != nullptr);
}

}  // namespace strafelab
