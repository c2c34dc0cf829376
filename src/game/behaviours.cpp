// Hands each event to the kind of machine that it is for.

#include "game/behaviours.hpp"

namespace strafelab {
namespace {

/// Calls `event(kind)` for a machine that is still in the game.
template <class Event>
void deliver(const Part& part, Event event) {
    if (!part.state.gone) {
        std::visit(event, part.machine.kind);
    }
}

}  // namespace

void Part::use(const Use& use) const {
    if (use.order != Order::use && !state.gone) {
        obey(*this, use);
        return;
    }
    deliver(*this, [&](const auto& kind) {
        if constexpr (requires { on_use(*this, kind, use); }) {
            on_use(*this, kind, use);
        } else if (machine.toggles) {
            state.off = is_off_after(use);
        } else if constexpr (requires { affect(*this, kind); }) {
            if (machine.zone == 0) {
                affect(*this, kind);
            }
        }
    });
}

void start(const Part& part) {
    part.state = {
        .from = part.machine.start, .to = part.machine.start, .off = part.machine.starts_off};
    deliver(part, [&](const auto& kind) {
        if constexpr (requires { on_start(part, kind); }) {
            on_start(part, kind);
        }
    });
}

void wake(const Part& part, double late) {
    deliver(part, [&](const auto& kind) {
        if constexpr (requires { on_wake(part, kind, late); }) {
            on_wake(part, kind, late);
        }
    });
}

void enter(const Part& part, const Command& command) {
    deliver(part, [&](const auto& kind) {
        if constexpr (requires { on_enter(part, kind, command); }) {
            on_enter(part, kind, command);
        } else if constexpr (requires { affect(part, kind); }) {
            if (!part.state.off && !part.is_locked()) {
                affect(part, kind);
            }
        }
    });
}

void bump(const Part& part) {
    deliver(part, [&](const auto& kind) {
        if constexpr (requires { on_bump(part, kind); }) {
            on_bump(part, kind);
        }
    });
}

void shoot(const Part& part) {
    deliver(part, [&](const auto& kind) {
        if constexpr (requires { on_shot(part, kind); }) {
            on_shot(part, kind);
        }
    });
}

void block(const Part& part) {
    if (const Door* door = part.machine.as<Door>()) {
        on_block(part, *door);
    }
}

}  // namespace strafelab
