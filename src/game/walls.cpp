// Walls that come, go or break, and belts.

#include "game/behaviours.hpp"
#include "game/pushing.hpp"

namespace strafelab {
namespace {

void shatter(const Part& part) {
    part.vanish();
    part.fire();
}

/// A wall that would appear round the player waits until they have left.
void appear(const Part& part) {
    if (is_in_the_way(part.works, part.machine.body, {})) {
        part.wake_in(0.0F);
    } else {
        part.state.off = false;
    }
}

}  // namespace

void on_use(const Part& part, const Wall& wall, const Use& use) {
    const bool is_absent = part.state.off && part.state.due == never;
    if (is_absent) {
        if (use.switching != Switching::off) {
            appear(part);
        }
    } else if (wall.breaks && !part.state.off) {
        shatter(part);
    } else if (part.machine.toggles && use.switching != Switching::on) {
        part.halt();
        part.state.off = true;
    }
}

void on_wake(const Part& part, const Wall& /*wall*/, double /*late*/) {
    (part.state.off ? appear : shatter)(part);
}

void on_bump(const Part& part, const Wall& wall) {
    const Events& moves = part.works.happenings.moves;
    const bool is_underfoot = part.works.player.memory.underfoot.body == part.machine.body;
    const float impact = is_underfoot ? moves.landing_speed : moves.impact_speed;
    if (wall.breaking_speed > 0.0F && impact >= wall.breaking_speed) {
        shatter(part);
    } else if (is_underfoot && wall.breaks_underfoot != for_good && part.state.due == never) {
        part.wake_in(wall.breaks_underfoot);
    }
}

void on_shot(const Part& part, const Wall& /*wall*/) {
    if (!part.state.off) {
        shatter(part);
    }
}

/// A belt that is `off` runs backward.
void on_use(const Part& part, const Conveyor& /*belt*/, const Use& /*use*/) {
    part.state.off = !part.state.off;
}

}  // namespace strafelab
