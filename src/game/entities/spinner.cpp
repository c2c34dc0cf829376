// What rotates, bobs or swings.

#include "game/entities/classes.hpp"

#include <algorithm>
#include <numbers>

namespace strafelab {
namespace {

/// Its place is an angle that grows without end: that of its rotation, or the phase of its
/// oscillation.
struct Spinner final : Behaviour {
    [[nodiscard]] EntityTraits traits(const Entity& /*entity*/) const override {
        return {.moves = true};
    }

    void start(const EntityRef& self) const override {
        self.state.since = self.now();
        self.state.moving = !self.state.off;
    }

    void use(const EntityRef& self, const Use& use) const override {
        if (self.entity.toggles) {
            self.halt();
            self.state.off = self.is_off_after(use);
            start(self);
        }
    }
};

/// In degrees a second: 100 turns.
constexpr float fastest_spin = 100.0F * 360.0F;

Entity& add_spinner(LevelBuilder& builder, const EntityKeys& keys, float degrees_per_second,
                    const Motion& motion) {
    Entity& entity = builder.add(keys, Spinner{});
    entity.toggles = !keys.in(Dialect::quake3);
    entity.starts_off = entity.toggles && !keys.flag(1);
    entity.motion = motion;
    entity.motion.degrees_per_second = std::clamp(degrees_per_second, -fastest_spin, fastest_spin);
    return entity;
}

float phase_of(const EntityKeys& keys) {
    return -360.0F * std::fmod(keys.number("phase", 0.0F), 1.0F);
}

Role role_unless(const EntityKeys& keys, unsigned half_life_flag) {
    return keys.in(Dialect::half_life) && keys.flag(half_life_flag) ? Role::scenery
                                                                    : Role::obstacle;
}

}  // namespace

void add_rotating(LevelBuilder& builder, const EntityKeys& keys) {
    const bool reversed = !keys.in(Dialect::quake3) && keys.flag(2);
    add_spinner(builder, keys, keys.speed(100.0F) * (reversed ? -1.0F : 1.0F),
                {Motion::Kind::turns});
    builder.give_body(builder.shape(keys, role_unless(keys, 64)), Accent::mover,
                      builder.hinge(keys, 4, 8));
}

void add_bobbing(LevelBuilder& builder, const EntityKeys& keys) {
    const float height = std::clamp(keys.number("height", 32.0F), -65536.0F, 65536.0F);
    const glm::vec3 reach = builder.hinge(keys, 1, 2).axis * height;
    Entity& entity = add_spinner(builder, keys, 360.0F / keys.speed(4.0F),
                                 {.kind = Motion::Kind::waves, .reach = {reach}});
    entity.start.x = phase_of(keys);
    entity.travel = {-glm::abs(reach), glm::abs(reach)};
    builder.give_body(builder.shape(keys, Role::obstacle), Accent::mover);
}

void add_pendulum(LevelBuilder& builder, const EntityKeys& keys) {
    Shape shape = builder.shape(keys, role_unless(keys, 8));
    Hinge hinge = builder.hinge(keys, 64, 128);
    if (keys.in(Dialect::quake3)) {
        hinge.axis = yaw_axes(keys.angles().y).forward;
        const float length = std::max(8.0F, hinge.pivot.z - shape.bounds.min.z);
        const float radians_per_second =
            std::sqrt(800.0F * builder.level().gravity / (3.0F * length));
        const Motion swing{.kind = Motion::Kind::waves,
                           .reach = {.degrees = std::clamp(keys.speed(30.0F), -3600.0F, 3600.0F)}};
        add_spinner(builder, keys, radians_per_second * 180.0F / std::numbers::pi_v<float>, swing)
            .start.x = phase_of(keys);
    } else {
        const float distance = std::clamp(keys.number("distance", 0.0F), -3600.0F, 3600.0F);
        const float seconds = 5.7F * std::abs(distance / keys.speed(100.0F));
        const Pose half{.degrees = distance * (keys.flag(2) ? -0.5F : 0.5F)};
        add_spinner(builder, keys, seconds > 0.0F ? 360.0F / seconds : 0.0F,
                    {Motion::Kind::waves, half, half})
            .start.x = -90.0F;
    }
    builder.give_body(std::move(shape), Accent::mover, hinge);
}

}  // namespace strafelab
