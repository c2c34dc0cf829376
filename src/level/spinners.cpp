// What rotates, bobs or swings.

#include "level/classes.hpp"

#include <numbers>

namespace strafelab {
namespace {

/// Nothing goes round more often than this in a second.
constexpr float fastest = 100.0F * 360.0F;

Machine& add_spinner(Workshop& shop, const Keys& keys, float degrees_per_second,
                     const Motion& motion) {
    Machine& machine = shop.add(keys, Spinner{std::clamp(degrees_per_second, -fastest, fastest)});
    machine.toggles = !keys.in(Dialect::quake3);
    machine.starts_off = machine.toggles && !keys.flag(1);
    machine.motion = motion;
    return machine;
}

float phase_of(const Keys& keys) {
    return -360.0F * std::fmod(keys.number("phase", 0.0F), 1.0F);
}

Role role_unless(const Keys& keys, unsigned half_life_flag) {
    return keys.in(Dialect::half_life) && keys.flag(half_life_flag) ? Role::scenery
                                                                    : Role::obstacle;
}

}  // namespace

void add_rotating(Workshop& shop, const Keys& keys) {
    const bool reversed = !keys.in(Dialect::quake3) && keys.flag(2);
    add_spinner(shop, keys, keys.speed(100.0F) * (reversed ? -1.0F : 1.0F), {Motion::Kind::turns});
    shop.give_body(shop.shape(keys, role_unless(keys, 64)), Accent::mover, shop.hinge(keys, 4, 8));
}

void add_bobbing(Workshop& shop, const Keys& keys) {
    const float height = std::clamp(keys.number("height", 32.0F), -65536.0F, 65536.0F);
    const glm::vec3 reach = shop.hinge(keys, 1, 2).axis * height;
    Machine& machine = add_spinner(shop, keys, 360.0F / keys.speed(4.0F),
                                   {.kind = Motion::Kind::waves, .reach = {reach}});
    machine.start.x = phase_of(keys);
    machine.travel = {-glm::abs(reach), glm::abs(reach)};
    shop.give_body(shop.shape(keys, Role::obstacle), Accent::mover);
}

void add_pendulum(Workshop& shop, const Keys& keys) {
    Shape shape = shop.shape(keys, role_unless(keys, 8));
    Hinge hinge = shop.hinge(keys, 64, 128);
    if (keys.in(Dialect::quake3)) {
        hinge.axis = yaw_axes(keys.angles().y).forward;
        const float length = std::max(8.0F, hinge.pivot.z - shape.bounds.min.z);
        const float radians_per_second = std::sqrt(800.0F * shop.level().gravity / (3.0F * length));
        const Motion swing{.kind = Motion::Kind::waves,
                           .reach = {.degrees = std::clamp(keys.speed(30.0F), -3600.0F, 3600.0F)}};
        add_spinner(shop, keys, radians_per_second * 180.0F / std::numbers::pi_v<float>, swing)
            .start.x = phase_of(keys);
    } else {
        const float distance = std::clamp(keys.number("distance", 0.0F), -3600.0F, 3600.0F);
        const float seconds = 5.7F * std::abs(distance / keys.speed(100.0F));
        const Pose half{.degrees = distance * (keys.flag(2) ? -0.5F : 0.5F)};
        add_spinner(shop, keys, seconds > 0.0F ? 360.0F / seconds : 0.0F,
                    {Motion::Kind::waves, half, half})
            .start.x = -90.0F;
    }
    shop.give_body(std::move(shape), Accent::mover, hinge);
}

}  // namespace strafelab
