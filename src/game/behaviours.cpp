// Hands each event to the kind of entity that it is for.

#include "game/behaviours.hpp"

namespace strafelab {
namespace {

/// Calls `event(kind)` for an entity that is still in the game.
template <class Event>
void deliver(const EntityRef& self, Event event) {
    if (!self.state.gone) {
        std::visit(event, self.entity.kind);
    }
}

}  // namespace

void EntityRef::use(const Use& use) const {
    if (use.order != InputKind::use && !state.gone) {
        apply_input(*this, use);
        return;
    }
    deliver(*this, [&](const auto& kind) {
        if constexpr (requires { on_use(*this, kind, use); }) {
            on_use(*this, kind, use);
        } else if (entity.toggles) {
            state.off = is_off_after(use);
        } else if constexpr (requires { affect(*this, kind); }) {
            if (entity.zone == 0) {
                affect(*this, kind);
            }
        }
    });
}

void start(const EntityRef& self) {
    self.state = {
        .from = self.entity.start, .to = self.entity.start, .off = self.entity.starts_off};
    deliver(self, [&](const auto& kind) {
        if constexpr (requires { on_start(self, kind); }) {
            on_start(self, kind);
        }
    });
}

void think(const EntityRef& self, double late) {
    deliver(self, [&](const auto& kind) {
        if constexpr (requires { on_think(self, kind, late); }) {
            on_think(self, kind, late);
        }
    });
}

void touch(const EntityRef& self, const Command& command) {
    deliver(self, [&](const auto& kind) {
        if constexpr (requires { on_touch(self, kind, command); }) {
            on_touch(self, kind, command);
        } else if constexpr (requires { affect(self, kind); }) {
            if (!self.state.off && !self.is_locked()) {
                affect(self, kind);
            }
        }
    });
}

void on_player_contact(const EntityRef& self) {
    deliver(self, [&](const auto& kind) {
        if constexpr (requires { on_contact(self, kind); }) {
            on_contact(self, kind);
        }
    });
}

void shoot(const EntityRef& self) {
    deliver(self, [&](const auto& kind) {
        if constexpr (requires { on_shot(self, kind); }) {
            on_shot(self, kind);
        }
    });
}

void block(const EntityRef& self) {
    if (const Door* door = self.entity.as<Door>()) {
        on_blocked(self, *door);
    }
}

}  // namespace strafelab
