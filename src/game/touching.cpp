#include "game/harm.hpp"
#include "game/steps.hpp"

namespace strafelab {
namespace {

/// How far below the lowest brush the world ends.
constexpr float abyss = 512.0F;

bool takes_player(const EntityRef& self) {
    return !self.state.gone && !self.state.off && !self.is_locked() &&
           self.entity.behaviour->takes_player(self);
}

/// Touches the zones along a move within `low` to `high`, up to the first that takes the player
/// away. Returns that one's entity, which is not yet touched.
[[gnu::noinline]] EntityId touch_up_to_exit(TickContext& context, const glm::vec3& from, Float4 low,
                                            Float4 high, const Command& command) {
    const Sweep move{from, context.player.origin, context.box()};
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
    return exit;
}

}  // namespace

void touch_zones(TickContext& context, const glm::vec3& from, const Command& command) {
    const Box box = context.box();
    const Float4 start{from};
    const Float4 end{context.player.origin};
    const Float4 low = lesser(start, end) + Float4{box.min};
    const Float4 high = greater(start, end) + Float4{box.max};
    const EntityId exit = context.scene.may_have_zones(low, high)
                              ? touch_up_to_exit(context, from, low, high, command)
                              : no_entity;
    start_clock_on_leaving(context);
    if (exit != no_entity) {
        EntityRef{context, exit}.send(&Behaviour::touch, command);
    } else if (context.player.origin.z < context.level.bounds.min.z - abyss) {
        context.events.fell_out = true;
        recover_player(context);
    } else if (context.harm &&
               (context.player.water_level > 0 || context.actor.health.lost > 0.0F)) {
        suffer_harm(context);
    }
}

}  // namespace strafelab
