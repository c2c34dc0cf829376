// Half-Life's `button_target`: a switch that stands still, and is worked by a shot.

#include "game/entities/classes.hpp"

namespace strafelab {
namespace {

struct ButtonTarget final : Behaviour {
    void use(const EntityRef& self, const Use& /*use*/) const override { shot(self); }

    void shot(const EntityRef& self) const override {
        self.state.off = !self.state.off;
        self.fire();
    }
};

}  // namespace

void add_button_target(LevelBuilder& builder, const EntityKeys& keys) {
    Entity& entity = builder.add(keys, ButtonTarget{});
    entity.is_shootable = true;
    entity.starts_off = !keys.flag(2);
    builder.give_body(builder.shape(keys, Role::obstacle), Accent::shootable);
}

}  // namespace strafelab
