// Firing at targets, being used, and masters.

#include "game/context.hpp"

#include <algorithm>
#include <cassert>

namespace strafelab {
namespace {

/// No chain of firings that a mapper builds on purpose is longer, and each link takes some stack.
constexpr int longest_chain = 256;

bool is_under_way(const FiringChain* chain, EntityId entity) {
    while (chain != nullptr && chain->entity != entity) {
        chain = chain->cause;
    }
    return chain != nullptr;
}

}  // namespace

void EntityRef::fire() const {
    assert(entity.delay >= 0.0F);
    if (entity.delay == 0.0F) {
        fire_now();
        return;
    }
    auto& firings = context.state.firings;
    const Firing firing{now() + std::max(double{entity.delay}, next_tick), id, context.activator};
    const auto sooner = [](const Firing& a, const Firing& b) { return a.due < b.due; };
    if (!firings.insert(std::upper_bound(firings.begin(), firings.end(), firing, sooner), firing)) {
        context.events.cut_at = id;
    }
}

void EntityRef::fire_now() const {
    assert(context.uses_left >= 0);
    context.events.entities_acted = true;
    if (!entity.message.empty()) {
        tell(Message::Kind::own);
    }
    const FiringChain link{id, context.chain,
                           context.chain == nullptr ? 1 : context.chain->length + 1};
    if (link.length > longest_chain || is_under_way(link.cause, id)) {
        context.events.cut_at = id;
        return;
    }
    const auto for_each_of = [this](GroupId which, auto act) {
        for (const EntityId member : group(which)) {
            if (context.uses_left == 0) {
                context.events.cut_at = id;
                return;
            }
            --context.uses_left;
            act(EntityRef{context, member});
        }
    };
    if (EntityLog* const log = context.log;
        log != nullptr && entity.target != 0 && log->fired.size() < log->fired.capacity()) {
        log->fired.push_back({id, context.activator});
    }
    context.chain = &link;
    for_each_of(entity.killtarget, [](const EntityRef& victim) { victim.remove_from_game(); });
    for_each_of(entity.target, [this](const EntityRef& target) {
        target.use({id, entity.switching, entity.input, entity.input_value});
    });
    context.chain = link.cause;
}

void EntityRef::remove_from_game() const {
    halt();
    state.gone = true;
}

bool EntityRef::is_locked() const {
    return entity.master != no_entity && !context.level.entities[entity.master].behaviour->is_open(
                                             context.state.entities[entity.master]);
}

void EntityRef::use(const Use& use) const {
    assert(use.by == no_entity || use.by < context.level.entities.size());
    if (use.input == InputKind::use) {
        send(&Behaviour::use, use);
        return;
    }
    const bool is_switch = use.input == InputKind::enable || use.input == InputKind::disable ||
                           use.input == InputKind::toggle;
    if (state.gone || entity.behaviour->input(*this, use) || !is_switch) {
        return;
    }
    const Use plain{use.by, use.input == InputKind::toggle   ? Switching::toggle
                            : use.input == InputKind::enable ? Switching::on
                                                             : Switching::off};
    if (entity.zone != 0 || entity.traits.is_trigger) {
        state.off = is_off_after(plain);
    } else if (entity.toggles) {
        send(&Behaviour::use, plain);
    }
}

}  // namespace strafelab
