#include "game/harm.hpp"

#include "game/steps.hpp"

#include <algorithm>
#include <cmath>

namespace strafelab {
namespace {

struct Burn {
    float points = 0.0F;  ///< For each water level.
    float seconds = 0.0F;
};

bool has_suit(const TickContext& context) {
    return context.state.time < context.actor.health.suit_until;
}

/// Half-Life's and Source's liquids do no harm by themselves: maps add a `trigger_hurt`.
Burn burn_of(Contents liquid, Dialect game, bool is_in_suit) {
    const bool is_lava = liquid == Contents::lava;
    if (!is_lava && (liquid != Contents::slime || is_in_suit)) {
        return {};
    }
    switch (game) {
    case Dialect::quake:
        return is_lava ? Burn{10.0F, is_in_suit ? 1.0F : 0.2F} : Burn{4.0F, 1.0F};
    case Dialect::quake2:
        return {is_lava && !is_in_suit ? 3.0F : 1.0F, 0.1F};
    case Dialect::quake3:
        return is_in_suit ? Burn{} : Burn{is_lava ? 30.0F : 10.0F, 0.7F};
    default:
        return {};
    }
}

}  // namespace

bool take_health(TickContext& context, float points) {
    constexpr double quake3_bonus = 25.0;
    Health& health = context.actor.health;
    if (context.level.dialect == Dialect::quake3 && points > 0.0F) {
        const double bonus = quake3_bonus - std::floor(context.state.time - health.bonus_since);
        const double absorbed = std::clamp(bonus, 0.0, double{points});
        health.bonus_since -= absorbed;
        points -= static_cast<float>(absorbed);
    }
    health.lost = std::max(0.0F, health.lost + points);
    return health.lost >= full_health;
}

bool strike_player(TickContext& context, float points) {
    const bool is_halved = context.level.dialect == Dialect::quake3 && has_suit(context);
    return take_health(context, is_halved ? points / 2.0F : points);
}

double next_strike(const TickContext& context, double last_due, float seconds) {
    // Keep to the beat while the harm lasts, so that the tick rate does not change the rate of
    // harm.
    const bool is_in_a_row = last_due > context.before + on_time;
    return (is_in_a_row ? last_due : context.state.time) + double{seconds};
}

void suffer_harm(TickContext& context) {
    const Player& player = context.player;
    Health& health = context.actor.health;
    const Burn burn = burn_of(player.memory.liquid, context.level.dialect, has_suit(context));
    const bool burns = burn.points > 0.0F && player.water_level > 0;
    if (burns && context.state.time + on_time >= health.next_burn) {
        health.next_burn = next_strike(context, health.next_burn, burn.seconds);
        take_health(context, burn.points * static_cast<float>(player.water_level));
    }
    if (health.lost >= full_health) {
        const Contents cause = burns ? player.memory.liquid : Contents::empty;
        context.events.message = {Message::Kind::died, no_entity,
                                  static_cast<std::uint32_t>(cause)};
        recover_player(context);
    }
}

}  // namespace strafelab
