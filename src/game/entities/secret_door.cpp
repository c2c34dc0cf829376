// A secret door steps aside, and then slides open.

#include "game/entities/door.hpp"

namespace strafelab {
namespace {

/// Each is what a secret door is doing until it next thinks.
enum class SecretPhase : std::uint8_t {
    shut,
    stepping_aside,
    pausing,
    opening,
    open,
    closing,
    pausing_again,
    stepping_back
};

/// Its `count` is 1 once it has been opened.
struct SecretDoor final : Behaviour {
    static constexpr float speed = 50.0F;
    glm::vec3 aside{0.0F};
    glm::vec3 open{0.0F};
    float wait = 5.0F;

    [[nodiscard]] EntityTraits traits(const Entity& /*entity*/) const override {
        return {.moves = true, .is_door = true, .is_gate = true};
    }

    void use(const EntityRef& self, const Use& /*use*/) const override {
        if (self.phase<SecretPhase>() == SecretPhase::shut) {
            self.state.count = 1;
            self.set_phase(SecretPhase::stepping_aside);
            self.travel_to(aside, speed);
            self.fire();
        }
    }

    void shot(const EntityRef& self) const override { use(self, {}); }
    void contact(const EntityRef& self) const override { show_hint(self); }

    void think(const EntityRef& self, double /*late*/) const override {
        constexpr float pause = 1.0F;
        self.set_phase(
            self.phase<SecretPhase>() >= SecretPhase::stepping_back ? 0 : self.state.phase + 1);
        switch (self.phase<SecretPhase>()) {
        case SecretPhase::pausing:
        case SecretPhase::pausing_again:
            self.think_in(pause);
            break;
        case SecretPhase::opening:
            self.travel_to(open, speed);
            break;
        case SecretPhase::open:
            if (wait != forever) {
                self.think_in(wait);
            }
            break;
        case SecretPhase::closing:
            self.travel_to(aside, speed);
            break;
        case SecretPhase::stepping_back:
            self.travel_to(zero_vector, speed);
            break;
        case SecretPhase::shut:
        case SecretPhase::stepping_aside:
            break;
        }
    }

    [[nodiscard]] std::uint32_t progress(const Entity& /*entity*/,
                                         const EntityState& state) const override {
        return wait == forever && state.count > 0 ? 1 : 0;
    }
};

}  // namespace

void add_secret_door(LevelBuilder& builder, const EntityKeys& keys) {
    Shape shape = builder.shape(keys, Role::obstacle);
    if (is_empty(shape.bounds)) {
        builder.count_as_not_run(keys);
        return;
    }
    const bool quake = keys.in(Dialect::quake);
    const Axes axes = yaw_axes(keys.angles().y);
    const glm::vec3 way = keys.flag(4) ? -upward : (keys.flag(2) ? -axes.right : axes.right);
    SecretDoor door;
    door.aside = way * length_key(keys, "t_width", size_along(way, shape.bounds));
    door.open = door.aside +
                axes.forward * length_key(keys, "t_length", size_along(axes.forward, shape.bounds));
    door.wait = quake && keys.flag(1) ? forever : wait_of(keys, 5.0F);

    Entity& entity = builder.add(keys, door);
    entity.travel = united(united(Box{}, {door.aside, door.aside}), {door.open, door.open});
    take_message_as_hint(entity, keys);
    entity.is_shootable = !keys.is_named() || keys.flag(quake ? 16 : 1);
    builder.give_body(std::move(shape), entity.is_shootable ? Accent::shootable : Accent::mover);
}

}  // namespace strafelab
