#include "render/sun.hpp"

#include "base/box.hpp"

#include <glm/gtc/matrix_transform.hpp>

#include <algorithm>

namespace strafelab {
namespace {

/// The more of a level's spawn points are out of the sun, the brighter the player's own light.
float lamp_for(const Level& level) {
    const auto is_shaded = [&level](const Spot& spawn) {
        const glm::vec3 far_up = spawn.origin + toward_sun * 16384.0F;
        return level.still().sweep({spawn.origin, far_up, {}, Blockers::visible}).contents ==
               Contents::solid;
    };
    const auto shaded = std::count_if(level.spawns.begin(), level.spawns.end(), is_shaded);
    return 1.3F * static_cast<float>(shaded) / static_cast<float>(level.spawns.size());
}

/// A level's bounds in the sun's view space.
Box bounds_in(const glm::mat4& view, const Box& bounds) {
    Box seen = no_box();
    for (unsigned corner = 0; corner < 8; ++corner) {
        const glm::vec3 point{view * glm::vec4{corner_of(bounds, corner), 1.0F}};
        seen = united(seen, {point, point});
    }
    return grown(seen, glm::vec3{32.0F});
}

}  // namespace

Sun sun_over(const Level& level) {
    // A shear, unlike a rotation, keeps the shadow map's rows along the level's walls, which gives
    // clean edges.
    const glm::mat4 shear{{1, 0, 0, 0},
                          {0, 1, 0, 0},
                          {-toward_sun.x / toward_sun.z, -toward_sun.y / toward_sun.z, 1, 0},
                          {0, 0, 0, 1}};
    const Box seen = bounds_in(shear, level.bounds);
    const glm::mat4 sun =
        glm::ortho(seen.min.x, seen.max.x, seen.min.y, seen.max.y, -seen.max.z, -seen.min.z) *
        shear;
    return {sun, std::max(extent(seen).x, extent(seen).y), lamp_for(level)};
}

}  // namespace strafelab
