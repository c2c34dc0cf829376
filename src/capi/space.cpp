#include "capi/space.hpp"

#include "collision/brush.hpp"

#include <glm/common.hpp>

#include <array>
#include <utility>

namespace strafelab::capi {
namespace {

/// In the order of the C header's numbers.
constexpr std::array known_contents{Contents::solid, Contents::empty, Contents::water,
                                    Contents::slime, Contents::lava};

bool is_in_range(glm::vec3 v) {
    constexpr float largest = 1e7F;
    return std::abs(v.x) <= largest && std::abs(v.y) <= largest && std::abs(v.z) <= largest;
}

}  // namespace

Space::Space(const strafelab_space* space) {
    if (space == nullptr) {
        return;
    }
    const strafelab_space& asked = given(space, "the space");
    require(asked.axes <= STRAFELAB_Y_UP_LEFT_HANDED, "the space", "has unknown axes");
    require(asked.scale == 0.0F || (asked.scale >= 1e-6F && asked.scale <= 1e6F),
            "the space's scale", "must be 0, or from 0.000001 to 1000000");
    y_up_ = asked.axes != STRAFELAB_Z_UP;
    hand_ = asked.axes == STRAFELAB_Y_UP_LEFT_HANDED ? -1.0F : 1.0F;
    scale_ = asked.scale != 0.0F ? asked.scale : y_up_ ? 0.0254F : 1.0F;
}

glm::vec3 Space::checked_in(const strafelab_vec3* v, const char* name) const {
    const glm::vec3 ours = in(present(v, name));
    require(is_in_range(ours), name, "must be a number within ten million units");
    return ours;
}

Placement Space::placement_in(const strafelab_placement* placement) const {
    const strafelab_placement& asked = present(placement, "the placement");
    const glm::vec3 axis = direction_in(asked.axis);
    require(is_in_range(axis), "the placement's axis", "must be a number within ten million");
    return {checked_in(&asked.position, "the placement's position"), axis,
            turn(finite(asked.degrees, "the placement's angle"))};
}

Box Space::box_in(const strafelab_box* box, const char* name) const {
    const glm::vec3 corner = checked_in(&present(box, name).min, name);
    const glm::vec3 opposite = checked_in(&box->max, name);
    return {glm::min(corner, opposite), glm::max(corner, opposite)};
}

strafelab_placement Space::placement_out(const Placement& placement) const {
    return {out(placement.position), direction_out(placement.axis), turn(placement.degrees)};
}

strafelab_box Space::box_out(const Box& box) const {
    strafelab_box theirs{out(box.min), out(box.max)};
    if (theirs.min.z > theirs.max.z) {  // Only z can point against one of our axes.
        std::swap(theirs.min.z, theirs.max.z);
    }
    return theirs;
}

Surface surface_in(std::uint32_t bits, float friction) {
    require(bits < 2 * STRAFELAB_FRICTIONLESS, "the surface", "has an unknown bit");
    Surface surface{(bits & STRAFELAB_SLICK) != 0, (bits & STRAFELAB_LADDER) != 0,
                    friction == 0.0F ? 1.0F : friction};
    check_surface(surface);
    surface.friction = (bits & STRAFELAB_FRICTIONLESS) != 0 ? 0.0F : surface.friction;
    return surface;
}

Contents contents_in(std::uint32_t contents) {
    require(contents < known_contents.size(), "the contents", "are unknown");
    return known_contents[contents];
}

std::uint32_t contents_out(Contents contents) {
    for (std::uint32_t number = 0; number < known_contents.size(); ++number) {
        if (known_contents[number] == contents) {
            return number;
        }
    }
    return contents == Contents::clip ? STRAFELAB_EMPTY : STRAFELAB_SOLID;
}

std::uint32_t bits_of(const Surface& surface) {
    return bit_if(surface.slick, STRAFELAB_SLICK) | bit_if(surface.ladder, STRAFELAB_LADDER) |
           bit_if(surface.friction == 0.0F, STRAFELAB_FRICTIONLESS);
}

}  // namespace strafelab::capi
