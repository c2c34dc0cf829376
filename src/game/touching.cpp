#include "game/steps.hpp"

namespace strafelab {
namespace {

/// How far below the lowest brush the world ends.
constexpr float abyss = 512.0F;

bool takes_player(const EntityRef& self) {
    return !self.state.gone && !self.state.off && !self.is_locked() &&
           self.entity.behaviour->takes_player(self);
}

}  // namespace

void touch_zones(TickContext& context, glm::vec3 from, const Command& command) {
    const Sweep move{from, context.player.origin, context.box()};
    const Float4 low = lesser(Float4{move.from}, Float4{move.to}) + Float4{move.box.min};
    const Float4 high = greater(Float4{move.from}, Float4{move.to}) + Float4{move.box.max};

    // Whatever lies beyond the first zone that takes the player away is never reached.
    EntityId exit = no_entity;
    float reached = 1.0F;
    bool has_others = false;
    context.scene.for_each_zone(low, high, [&](BodyId zone) {
        const EntityRef self{context, context.level.owners[zone]};
        has_others = has_others || (!self.entity.traits.relocates && !self.state.gone);
        const std::optional<float> touch =
            self.entity.traits.relocates ? context.scene.touch_of(zone, move) : std::nullopt;
        if (touch && takes_player(self) && *touch < reached) {
            exit = self.id;
            reached = *touch;
        }
    });
    if (has_others) {
        context.scene.for_each_zone(low, high, [&](BodyId zone) {
            const EntityRef self{context, context.level.owners[zone]};
            if (!self.entity.traits.relocates && !self.state.gone &&
                context.scene.touch_of(zone, move).value_or(2.0F) <= reached) {
                self.send(&Behaviour::touch, command);
            }
        });
    }

    start_clock_on_leaving(context);
    if (exit != no_entity) {
        EntityRef{context, exit}.send(&Behaviour::touch, command);
    } else if (context.player.origin.z < context.level.bounds.min.z - abyss) {
        recover_player(context);
    }
}

}  // namespace strafelab
