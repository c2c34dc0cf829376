// What acts on the player on every tick: conveyor belts, currents, winds and friction.

#include "collision/brush.hpp"
#include "collision/contents.hpp"
#include "game/entities/effect.hpp"

#include <algorithm>

namespace strafelab {
namespace {

/// A floor that moves what stands on it. While it is `off`, it runs backward.
struct Conveyor final : Behaviour {
    glm::vec3 velocity{0.0F};
    bool is_current =
        false;  ///< It adds to what the keys ask for. Otherwise it carries the player.

    void use(const EntityRef& self, const Use& /*use*/) const override {
        self.state.off = !self.state.off;
    }

    void apply_floor(const EntityRef& self, VolumeEffects& effects) const override {
        if (is_current) {
            effects.environment.current += velocity;
        } else {
            effects.carry += horizontal(self.state.off ? -velocity : velocity);
        }
    }
};

/// Acts for as long as the player is in its zone.
struct Volume final : Behaviour {
    float grip = 1.0F;
    glm::vec3 wind{0.0F};     ///< Its horizontal part carries, and its upward part accelerates.
    glm::vec3 current{0.0F};  ///< Acts on a player in water.

    void use(const EntityRef& self, const Use& use) const override {
        if (self.entity.toggles) {
            self.state.off = self.is_off_after(use);
        }
    }

    void apply_volume(const EntityRef& self, VolumeEffects& effects) const override {
        const Player& player = self.context.player;
        if (self.state.off || self.state.gone || self.is_locked() ||
            !self.context.scene.touch_of(self.entity.zone,
                                         {player.origin, player.origin, self.context.box()})) {
            return;
        }
        if (grip != 1.0F) {
            effects.environment.grip = grip;
        }
        if (player.water_level > 0 && current != zero_vector) {
            effects.environment.current = current;
        }
        effects.carry += horizontal(wind);
        effects.lift += wind.z;
    }
};

Entity* add_volume(LevelBuilder& builder, const EntityKeys& keys, const Volume& volume) {
    Entity* const entity =
        add_effect(builder, keys, builder.shape(keys, Role::volume), std::optional{volume});
    builder.level().has_volumes = builder.level().has_volumes || entity != nullptr;
    return entity;
}

}  // namespace

void add_conveyor(LevelBuilder& builder, const EntityKeys& keys) {
    if (keys.in(Dialect::quake2) || keys.flag(1 | 2)) {
        add_static(builder, keys,
                   !keys.in(Dialect::quake2) && keys.flag(2) ? Role::scenery : Role::obstacle);
        return;
    }
    Conveyor belt;
    belt.velocity = keys.direction() * std::clamp(keys.speed(100.0F), -1e4F, 1e4F);
    builder.add(keys, belt);
    builder.give_body(builder.shape(keys, Role::obstacle), Accent::conveyor);
}

void add_currents(LevelBuilder& builder, const EntityKeys& keys, Shape& shape) {
    const auto flows = [](const Solid& solid) { return solid.current != zero_vector; };
    const auto is_belt = [&flows](const Solid& solid) {
        return flows(solid) && !is_liquid(contents_of(solid.brush));
    };
    for (const Solid& solid : shape.solids) {
        if (is_belt(solid)) {
            Conveyor belt;
            belt.velocity = 100.0F * solid.current;
            belt.is_current = true;
            builder.add_part(keys, belt);
            builder.give_body({{solid}, {}, bounds_of(solid.brush)}, Accent::conveyor);
        } else if (flows(solid)) {
            Volume stream;
            stream.current = 400.0F * solid.current;
            builder.add_part(keys, stream);
            builder.level().has_volumes = true;
            builder.give_zone(builder.last(), {with_contents(solid.brush, Contents::solid)});
        }
    }
    std::erase_if(shape.solids, is_belt);
}

Entity* add_wind(LevelBuilder& builder, const EntityKeys& keys, glm::vec3 velocity) {
    Volume volume;
    volume.wind = velocity;
    return add_volume(builder, keys, volume);
}

void add_friction(LevelBuilder& builder, const EntityKeys& keys) {
    Volume volume;
    volume.grip = std::clamp(keys.number("modifier", 100.0F) / 100.0F, 0.0F, 100.0F);
    add_volume(builder, keys, volume);
}

}  // namespace strafelab
