#include "tools/solve/node.hpp"

#include <algorithm>
#include <cassert>
#include <utility>

namespace strafelab {

/// Frees the list in a loop, because recursion on a long route would overflow a browser's stack.
Trail::~Trail() {
    while (earlier.use_count() == 1) {
        earlier = std::exchange(earlier->earlier, nullptr);
    }
}

PackedState::PackedState(const GameState& state, const GameState& start, const PackedState& like)
    : player_(static_cast<const PlayerState&>(state)), core_(static_cast<const WorldCore&>(state)) {
    assert(state.entities.size() == start.entities.size());
    Lists lists{{},
                {state.missiles.begin(), state.missiles.end()},
                {state.firings.begin(), state.firings.end()}};
    for (EntityId id = 0; id < state.entities.size(); ++id) {
        if (state.entities[id] != start.entities[id]) {
            lists.entities.emplace_back(id, state.entities[id]);
        }
    }
    for (const DynamicBody& body : state.dynamics.bodies()) {
        if (body.layer == layer::crate) {
            lists.crates.emplace_back(body.position, body.crate);
        }
    }
    lists_ = like.lists_ && *like.lists_ == lists ? like.lists_
                                                  : std::make_shared<const Lists>(std::move(lists));
}

void PackedState::restore(GameState& state, const GameState& start) const {
    assert(lists_);
    static_cast<PlayerState&>(state) = player_;
    static_cast<WorldCore&>(state) = core_;
    if (!start.dynamics.empty()) {
        state.dynamics = start.dynamics;
        for (Slot slot = 0; slot < lists_->crates.size(); ++slot) {
            std::tie(state.dynamics[slot].position, state.dynamics[slot].crate) =
                lists_->crates[slot];
        }
        state.dynamics[state.dynamics.size() - 1].position = player_.player.origin;
        state.dynamics.refresh(core_.movers_on_grid);
    }
    state.entities = start.entities;
    for (const auto& [id, entity] : lists_->entities) {
        state.entities[id] = entity;
    }
    state.missiles.resize(lists_->missiles.size());
    std::copy(lists_->missiles.begin(), lists_->missiles.end(), state.missiles.begin());
    state.firings.resize(lists_->firings.size());
    std::copy(lists_->firings.begin(), lists_->firings.end(), state.firings.begin());
}

bool PackedState::has_used(EntityId unlocker) const {
    const auto found = std::ranges::lower_bound(lists_->entities, unlocker, {},
                                                [](const auto& entity) { return entity.first; });
    return found != lists_->entities.end() && found->first == unlocker && is_used(found->second);
}

std::size_t PackedState::shared_bytes() const {
    return sizeof(Lists) + lists_->entities.capacity() * sizeof(lists_->entities[0]) +
           lists_->missiles.size() * sizeof(Missile) + lists_->firings.size() * sizeof(Firing) +
           lists_->crates.capacity() * sizeof(lists_->crates[0]);
}

std::vector<MacroAction> actions_between(const Node& first, const Node& last) {
    std::vector<MacroAction> actions;
    for (const Trail* at = last.trail.get(); at != nullptr && at != first.trail.get();
         at = at->earlier.get()) {
        actions.push_back(at->action);
    }
    std::reverse(actions.begin(), actions.end());
    return actions;
}

}  // namespace strafelab
