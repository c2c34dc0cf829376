// The locks on Source's doors and buttons.

#include "base/text.hpp"
#include "game/entities/door.hpp"

#include <algorithm>

namespace strafelab {
namespace {

/// The master of one door or button, whose name it shares. It is `off` while it is locked.
struct Lock final : Behaviour {
    [[nodiscard]] EntityTraits traits(const Entity& entity) const override {
        return {.needs_no_use = !entity.starts_off};
    }

    bool input(const EntityRef& self, const Use& use) const override {
        if (use.input == InputKind::lock || use.input == InputKind::unlock) {
            self.state.off = use.input == InputKind::lock;
        }
        return true;
    }

    [[nodiscard]] bool is_open(const EntityState& state) const override { return !state.off; }
};

bool may_send_lock(const MapEntity* map_entity) {
    return std::ranges::any_of(map_entity->properties, [](const Property& property) {
        return property.key.starts_with('o') && contains(lowered(property.value), "lock");
    });
}

}  // namespace

void add_locks(LevelBuilder& builder) {
    constexpr unsigned starts_locked = 2048;
    const bool any_is_locked_later =
        std::ranges::any_of(builder.map_entities().in_play(), may_send_lock);
    const std::size_t count = builder.entities().size();
    for (EntityId id = 0; id < count; ++id) {
        const EntityKeys keys = builder.keys_of(id);
        if (!builder.entities()[id].is<Door>() ||
            !(keys.flag(starts_locked) || any_is_locked_later)) {
            continue;
        }
        builder.add_part(keys, Lock{}).starts_off = keys.flag(starts_locked);
        builder.entities()[id].master = builder.last();
        if (keys.is_named()) {
            const GroupId namesakes = builder.group(keys.text("targetname"));
            builder.level().groups[namesakes].push_back(builder.last());
        }
    }
}

}  // namespace strafelab
