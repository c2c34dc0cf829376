#include "solve/node.hpp"

#include <algorithm>
#include <utility>

namespace strafelab {

/// In a loop, since a long way would take more stack than a browser gives.
Trail::~Trail() {
    while (earlier.use_count() == 1) {
        earlier = std::exchange(earlier->earlier, nullptr);
    }
}

Snapshot::Snapshot(const GameState& state, const GameState& start, const Snapshot& like)
    : core_(static_cast<const GameCore&>(state)) {
    Lists lists{{},
                {state.rockets.begin(), state.rockets.end()},
                {state.firings.begin(), state.firings.end()}};
    for (MachineId id = 0; id < state.machines.size(); ++id) {
        if (state.machines[id] != start.machines[id]) {
            lists.machines.emplace_back(id, state.machines[id]);
        }
    }
    lists_ = like.lists_ && *like.lists_ == lists ? like.lists_
                                                  : std::make_shared<const Lists>(std::move(lists));
}

void Snapshot::restore(GameState& state, const GameState& start) const {
    static_cast<GameCore&>(state) = core_;
    state.machines = start.machines;
    for (const auto& [id, machine] : lists_->machines) {
        state.machines[id] = machine;
    }
    state.rockets.resize(lists_->rockets.size());
    std::copy(lists_->rockets.begin(), lists_->rockets.end(), state.rockets.begin());
    state.firings.resize(lists_->firings.size());
    std::copy(lists_->firings.begin(), lists_->firings.end(), state.firings.begin());
}

std::size_t Snapshot::bytes() const {
    return sizeof(Snapshot) + sizeof(Lists) +
           lists_->machines.capacity() * sizeof(lists_->machines[0]) +
           lists_->rockets.size() * sizeof(Rocket) + lists_->firings.size() * sizeof(Firing);
}

std::vector<Stroke> strokes_of(const Node& node) {
    std::vector<Stroke> strokes;
    for (const Trail* at = node.trail.get(); at != nullptr; at = at->earlier.get()) {
        strokes.push_back(at->stroke);
    }
    std::reverse(strokes.begin(), strokes.end());
    return strokes;
}

}  // namespace strafelab
