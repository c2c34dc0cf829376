// Walls that come, go or break, and belts.

#include "game/behaviours.hpp"
#include "game/pushing.hpp"

namespace strafelab {
namespace {

void shatter(const EntityRef& self) {
    self.remove_from_game();
    self.fire();
}

/// A wall that would appear round the player waits until they have left.
void appear(const EntityRef& self) {
    if (is_in_the_way(self.context, self.entity.body, {})) {
        self.think_in(0.0F);
    } else {
        self.state.off = false;
    }
}

}  // namespace

void on_use(const EntityRef& self, const Wall& wall, const Use& use) {
    const bool is_absent = self.state.off && self.state.due == never;
    if (is_absent) {
        if (use.switching != Switching::off) {
            appear(self);
        }
    } else if (wall.breaks && !self.state.off) {
        shatter(self);
    } else if (self.entity.toggles && use.switching != Switching::on) {
        self.halt();
        self.state.off = true;
    }
}

void on_think(const EntityRef& self, const Wall& /*wall*/, double /*late*/) {
    (self.state.off ? appear : shatter)(self);
}

void on_contact(const EntityRef& self, const Wall& wall) {
    const Events& moves = self.context.events.moves;
    const bool is_underfoot = self.context.player.memory.underfoot.body == self.entity.body;
    const float impact = is_underfoot ? moves.landing_speed : moves.impact_speed;
    if (wall.breaking_speed > 0.0F && impact >= wall.breaking_speed) {
        shatter(self);
    } else if (is_underfoot && wall.breaks_underfoot != forever && self.state.due == never) {
        self.think_in(wall.breaks_underfoot);
    }
}

void on_shot(const EntityRef& self, const Wall& /*wall*/) {
    if (!self.state.off) {
        shatter(self);
    }
}

/// A belt that is `off` runs backward.
void on_use(const EntityRef& self, const Conveyor& /*belt*/, const Use& /*use*/) {
    self.state.off = !self.state.off;
}

}  // namespace strafelab
