// What a machine does to its targets, and what its master does to it.

#include "game/works.hpp"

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

}  // namespace strafelab
