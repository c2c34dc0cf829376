// Firing, and handing each event to the kind of machine that it is for.

#include "game/behaviours.hpp"

#include <algorithm>
#include <bit>

namespace strafelab {
namespace {

/// No chain of firings that a mapper builds on purpose is longer, and each link takes some stack.
constexpr int longest_chain = 256;

bool is_under_way(const Chain* chain, MachineId machine) {
    while (chain != nullptr && chain->machine != machine) {
        chain = chain->cause;
    }
    return chain != nullptr;
}

/// Calls `event(kind)` for a machine that is still in the game.
template <class Event>
void deliver(const Part& part, Event event) {
    if (!part.state.gone) {
        std::visit(event, part.machine.kind);
    }
}

}  // namespace

void Part::fire() const {
    if (machine.delay == 0.0F) {
        fire_now();
        return;
    }
    auto& firings = works.state.firings;
    const Firing firing{now() + std::max(double{machine.delay}, next_tick), id};
    const auto sooner = [](const Firing& a, const Firing& b) { return a.due < b.due; };
    if (!firings.insert(std::upper_bound(firings.begin(), firings.end(), firing, sooner), firing)) {
        works.happenings.cut_at = id;
    }
}

void Part::fire_now() const {
    if (!machine.message.empty()) {
        tell(Message::Kind::own);
    }
    const Chain link{id, works.chain, works.chain == nullptr ? 1 : works.chain->length + 1};
    if (link.length > longest_chain || is_under_way(link.cause, id)) {
        works.happenings.cut_at = id;
        return;
    }
    const auto for_each_of = [this](GroupId which, auto act) {
        for (const MachineId member : group(which)) {
            if (works.uses_left == 0) {
                works.happenings.cut_at = id;
                return;
            }
            --works.uses_left;
            act(Part{works, member});
        }
    };
    works.chain = &link;
    for_each_of(machine.killtarget, [](const Part& victim) { victim.vanish(); });
    for_each_of(machine.target, [this](const Part& target) {
        target.use({id, machine.switching, machine.order});
    });
    works.chain = link.cause;
}

void Part::vanish() const {
    halt();
    state.gone = true;
}

bool is_locked(const Machine& machine, const Works& works) {
    if (machine.master == no_machine) {
        return false;
    }
    const Machine& master = works.level.machines[machine.master];
    const std::uint32_t count = works.state.machines[machine.master].count;
    if (const auto* filter = master.as<Filter>()) {
        return (count != 0) == filter->is_negated;
    }
    return static_cast<std::size_t>(std::popcount(count)) < master.as<Lock>()->switches.size();
}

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
