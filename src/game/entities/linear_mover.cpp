// Source's `func_movelinear`: a mover that goes where it is told along a line, and stays there.

#include "game/entities/door.hpp"

#include <algorithm>

namespace strafelab {
namespace {

/// Its `count` is the speed that `SetSpeed` gave it, in steps of 1/16 unit/s, or 0 for none.
struct LinearMover final : Behaviour {
    static constexpr float speed_steps = 16.0F;
    static constexpr float fastest = 1e6F;

    glm::vec3 shut{0.0F};
    glm::vec3 open{0.0F};
    float speed = 0.0F;

    [[nodiscard]] EntityTraits traits(const Entity& /*entity*/) const override {
        return {.moves = true, .is_gate = true};
    }

    void connect_outputs(Entity& entity, const AddOutputs& add) override {
        entity.outputs = {add("onfullyclosed"), add("onfullyopen")};
    }

    bool input(const EntityRef& self, const Use& use) const override {
        if (use.input == InputKind::open || use.input == InputKind::close) {
            head_for(self, use.input == InputKind::open ? open : shut);
        } else if (use.input == InputKind::set_position) {
            head_for(self, glm::mix(shut, open, std::clamp(use.value, 0.0F, 1.0F)));
        } else if (use.input == InputKind::set_speed) {
            self.state.count = static_cast<std::uint32_t>(
                std::clamp(std::abs(use.value) * speed_steps, 1.0F, fastest * speed_steps));
            head_for(self, self.state.to);
        }
        return true;
    }

    void head_for(const EntityRef& self, glm::vec3 goal) const {
        const float wanted =
            self.state.count > 0 ? static_cast<float>(self.state.count) / speed_steps : speed;
        if (goal != self.place()) {
            self.travel_to(goal, wanted);
        } else {
            self.halt();
        }
    }

    void think(const EntityRef& self, double /*late*/) const override {
        const glm::vec3 place = self.place();
        if ((place == shut || place == open) && !self.entity.outputs.empty()) {
            for (const EntityId id : self.group(self.entity.outputs[place == open ? 1 : 0])) {
                EntityRef{self.context, id}.use({self.id});
            }
        }
    }
};

}  // namespace

void add_linear_mover(LevelBuilder& builder, const EntityKeys& keys) {
    Shape shape = builder.shape(keys, keys.flag(8) ? Role::scenery : Role::obstacle);
    if (is_empty(shape.bounds)) {
        builder.count_as_not_run(keys);
        return;
    }
    const glm::vec3 direction = keys.direction();
    const glm::vec3 way =
        direction * length_key(keys, "movedistance", size_along(direction, shape.bounds));
    LinearMover mover;
    mover.shut = -way * std::clamp(keys.number("startposition", 0.0F), 0.0F, 1.0F);
    mover.open = mover.shut + way;
    mover.speed = std::abs(keys.speed(100.0F));
    Entity& entity = builder.add(keys, mover);
    entity.travel = {glm::min(mover.shut, mover.open), glm::max(mover.shut, mover.open)};
    builder.give_body(std::move(shape), Accent::mover);
}

}  // namespace strafelab
