// The triggers that hurt or kill, and the suits that protect.

#include "game/entities/effect.hpp"
#include "game/harm.hpp"

#include <algorithm>

namespace strafelab {
namespace {

/// Its `since` is when it may strike again, and its `count` is the strikes in a row.
struct Hurt final : Effect {
    float points = 0.0F;
    float seconds = 1.0F;
    float doubles_up_to = 0.0F;  ///< If this is above `points`, each strike doubles the last.
    bool fires = false;
    bool is_strong = false;  ///< It kills at a touch while harm is off.

    [[nodiscard]] EntityTraits traits(const Entity& /*entity*/) const override {
        return {.relocates = is_strong};
    }

    /// Source's timer servers switch damage off.
    [[nodiscard]] static bool is_immune(const EntityRef& self) {
        const Level& level = self.context.level;
        return level.dialect == Dialect::source && level.race.has_timer;
    }

    /// A strong one ends the player's move only if it kills, so it strikes here.
    [[nodiscard]] bool takes_player(const EntityRef& self) const override {
        return !is_immune(self) && (!self.context.harm || strike(self));
    }

    void apply(const EntityRef& self) const override {
        if (is_immune(self)) {
            return;
        }
        if (is_strong) {
            recover_player(self.context);
        } else if (self.context.harm) {
            strike(self);
        }
    }

    /// Returns whether it has killed.
    bool strike(const EntityRef& self) const {
        constexpr std::uint32_t most_doublings = 20;
        EntityState& state = self.state;
        const bool kills_anyone = points >= 4.0F * full_health;
        if (kills_anyone || self.now() + on_time < state.since) {
            return kills_anyone;
        }
        const bool is_in_a_row = state.since > self.context.before + on_time;
        state.count = is_in_a_row ? std::min(state.count + 1, most_doublings) : 0;
        state.since = next_strike(self.context, state.since, seconds);
        if (fires) {
            self.fire();
        }
        const float doubled = points * static_cast<float>(1U << state.count);
        const bool kills = strike_player(
            self.context, doubles_up_to > points ? std::min(doubled, doubles_up_to) : points);
        state.since = kills ? 0.0 : state.since;  // It is ready for the player's next life.
        return kills;
    }
};

/// The suit of Quake and Quake II. It is never used up, so it is there again for a player who has
/// died.
struct Suit final : Behaviour {
    void touch(const EntityRef& self, const Command& /*command*/) const override {
        if (self.context.harm) {
            constexpr double seconds = 30.0;
            self.context.actor.health.suit_until = self.now() + seconds;
        }
    }
};

Hurt hurt_of(const EntityKeys& keys) {
    constexpr float strong_damage = 100.0F;
    const float damage =
        std::clamp(keys.number(keys.in(Dialect::source) ? "damage" : "dmg", 5.0F), -1e6F, 1e6F);
    Hurt hurt;
    hurt.is_strong = is_target_class(keys) || damage >= strong_damage;
    if (keys.in(Dialect::half_life) || keys.in(Dialect::source)) {
        hurt.points = damage / 2.0F;
        hurt.seconds = 0.5F;
        hurt.fires = keys.in(Dialect::half_life);
        const bool doubles = keys.in(Dialect::source) && keys.text("damagemodel") == "1";
        hurt.doubles_up_to =
            doubles && damage > 0.0F ? keys.number("damagecap", 20.0F) / 2.0F : 0.0F;
    } else {
        hurt.points = damage == 0.0F ? 5.0F : std::max(damage, 0.0F);
        hurt.seconds = keys.in(Dialect::quake) || keys.flag(16) ? 1.0F : 0.1F;
    }
    return hurt;
}

}  // namespace

void add_hurt(LevelBuilder& builder, const EntityKeys& keys) {
    if (Entity* entity = add_effect(builder, keys, builder.shape(keys, Role::volume),
                                    std::optional{hurt_of(keys)})) {
        entity->starts_off = !is_target_class(keys) && keys.flag(keys.by_game(0U, 1U, 1U, 2U));
        entity->toggles =
            !is_target_class(keys) && keys.by_game(false, keys.flag(2), keys.flag(2), true);
    }
}

void add_suit(LevelBuilder& builder, const EntityKeys& keys) {
    if (!keys.text("target").empty() || !keys.text("killtarget").empty() ||
        !keys.text("message").empty()) {
        add_pickup(builder, keys);
    }
    Entity& entity = builder.add_part(keys, Suit{});
    entity.prop = Prop::pickup;
    entity.start = keys.origin();
}

}  // namespace strafelab
