#pragma once

// The base of entities that act on the player at one moment, such as pads and teleporters.

#include "game/entities/classes.hpp"

namespace strafelab {

constexpr float fastest_push = 1e5F;

/// Acts when the player touches its zone or, if it has none, when it is used.
struct Effect : Behaviour {
    virtual void apply(const EntityRef& self) const = 0;

    void use(const EntityRef& self, const Use& use) const override {
        if (self.entity.toggles) {
            self.state.off = self.is_off_after(use);
        } else if (self.entity.zone == 0) {
            self.context.events.acted = self.id;
            apply(self);
        }
    }

    void touch(const EntityRef& self, const Command& /*command*/) const override {
        if (!self.state.off && !self.is_locked()) {
            self.context.events.acted = self.id;
            apply(self);
        }
    }
};

/// Quake III's `target_` classes have no zone, and act when they are used.
[[nodiscard]] inline bool is_target_class(const EntityKeys& keys) {
    return keys.classname().starts_with("target_");
}

/// Adds an entity whose zone is `shape`, unless it is a `target_`. Returns null, and counts it as
/// not run, if there is no behaviour or no zone.
template <class Kind>
Entity* add_effect(LevelBuilder& builder, const EntityKeys& keys, Shape shape,
                   std::optional<Kind> behaviour) {
    if (!behaviour || (shape.solids.empty() && !is_target_class(keys))) {
        builder.show(std::move(shape));
        builder.count_as_not_run(keys);
        return nullptr;
    }
    Entity& entity = builder.add(keys, std::move(*behaviour));
    if (!is_target_class(keys)) {
        builder.give_trigger_zone(std::move(shape));
    }
    return &entity;
}

}  // namespace strafelab
