// Source's `player_speedmod`, which makes the player's own time run faster or slower.

#include "game/entities/classes.hpp"

#include <algorithm>

namespace strafelab {
namespace {

struct SpeedMod final : Behaviour {
    bool bars_jump = false;
    bool bars_crouch = false;

    [[nodiscard]] EntityTraits traits(const Entity& /*entity*/) const override {
        return {.moves_player = true};
    }

    bool input(const EntityRef& self, const Use& use) const override {
        if (use.input == InputKind::modify_speed) {
            Inventory& inventory = self.context.actor.inventory;
            inventory.time_scale = std::clamp(use.value, 0.0F, greatest_time_scale);
            inventory.jump_barred = bars_jump && use.value != 1.0F;
            inventory.crouch_barred = bars_crouch && use.value != 1.0F;
        }
        return true;
    }
};

}  // namespace

void add_speed_mod(LevelBuilder& builder, const EntityKeys& keys) {
    SpeedMod mod;
    mod.bars_jump = keys.flag(4);
    mod.bars_crouch = keys.flag(8);
    builder.add(keys, mod);
    builder.level().has_movement_items = true;
}

}  // namespace strafelab
