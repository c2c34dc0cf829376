#include "game/mending.hpp"

#include "game/behaviours.hpp"
#include "game/placing.hpp"

#include <algorithm>
#include <map>

namespace strafelab {
namespace {

/// Over thirty years. Much later, the clock would be too coarse for a tick.
constexpr double latest_time = 1e9;

void mend_machine(MachineState& state, const Machine& machine, const Level& level) {
    if (machine.motion.kind == Motion::Kind::slides) {
        const Box range =
            grown(united(machine.travel, {machine.start, machine.start}), glm::vec3{0.25F});
        state.from = glm::clamp(state.from, range.min, range.max);
        state.to = glm::clamp(state.to, range.min, range.max);
    }
    const auto* train = machine.as<Train>();
    if (train != nullptr &&
        (state.corner == no_machine || !level.machines[state.corner].is<PathCorner>())) {
        state.corner = train->first_corner;
    }
    state.moving =
        state.moving && machine.body != 0 && !machine.is<FirstMover>() && !machine.is<Wall>();
    state.due = state.due < 0.0 ? never : state.due;
}

bool moves_alike(const Machine& a, const Machine& b) {
    return a.kind.index() == b.kind.index() && a.start == b.start && a.travel.min == b.travel.min &&
           a.travel.max == b.travel.max && a.starts_off == b.starts_off;
}

/// For each machine of one level, the one of the same name in another, or none.
std::vector<MachineId> namesakes(const Level& from, const Level& to) {
    std::map<std::string_view, MachineId> by_name;
    for (MachineId id = 0; id < to.machines.size(); ++id) {
        by_name[to.machines[id].name] = id;
    }
    std::vector<MachineId> ids;
    ids.reserve(from.machines.size());
    for (const Machine& machine : from.machines) {
        const auto found = by_name.find(machine.name);
        ids.push_back(found == by_name.end() ? no_machine : found->second);
    }
    return ids;
}

KeySet same_keys(KeySet keys, const Level& from, const Level& to) {
    KeySet same = 0;
    for (std::size_t i = 0; i < to.keys.size(); ++i) {
        const auto old = static_cast<std::size_t>(
            std::find(from.keys.begin(), from.keys.end(), to.keys[i]) - from.keys.begin());
        same |= old < from.keys.size() && (keys >> old & 1U) != 0 ? KeySet{1} << i : 0;
    }
    return same;
}

}  // namespace

void mend(GameState& state, const Level& level) {
    state.time = std::clamp(state.time, 0.0, latest_time);
    state.spawn = std::min(state.spawn, static_cast<int>(level.spawns.size()) - 1);
    state.gravity = std::clamp(state.gravity, -100.0F, 100.0F);
    state.course.checkpoint = std::min(state.course.checkpoint, level.race.checkpoints);

    std::vector<std::pair<double, MachineId>> agenda;
    for (MachineId id = 0; id < level.machines.size(); ++id) {
        mend_machine(state.machines[id], level.machines[id], level);
        state.machines[id].next_due = no_machine;
        if (state.machines[id].due != never) {
            agenda.emplace_back(state.machines[id].due, id);
        }
    }
    std::sort(agenda.rbegin(), agenda.rend());
    state.first_due = no_machine;
    for (const auto& [due, id] : agenda) {
        state.machines[id].next_due = std::exchange(state.first_due, id);
    }

    auto& firings = state.firings;
    const auto is_lost = [](const Firing& firing) { return firing.machine == no_machine; };
    firings.resize(static_cast<std::size_t>(
        std::remove_if(firings.begin(), firings.end(), is_lost) - firings.begin()));
    std::stable_sort(firings.begin(), firings.end(),
                     [](const Firing& a, const Firing& b) { return a.due < b.due; });
}

GameState carried_over(const GameState& state, const Level& from, const Level& to,
                       const Settings& settings, SceneCache& cache_of_new) {
    const std::vector<MachineId> ids = namesakes(from, to);
    const auto renamed = [&ids](MachineId id) { return id == no_machine ? id : ids[id]; };

    GameState next = state;
    next.course = from.hash == to.hash ? state.course : Course{};
    next.keys = same_keys(state.keys, from, to);
    next.first_due = no_machine;
    next.machines.assign(to.machines.size(), {});
    for (Firing& firing : next.firings) {
        firing.machine = renamed(firing.machine);
    }
    BodyId& floor = next.player.memory.underfoot.body;
    const MachineId ridden = renamed(from.owners[floor]);
    floor = ridden == no_machine ? 0 : to.machines[ridden].body;

    Happenings unused;
    Works works{next, settings, to, cache_of_new, unused};
    for (MachineId id = 0; id < to.machines.size(); ++id) {
        start({works, id});
    }
    for (MachineId old = 0; old < ids.size(); ++old) {
        if (ids[old] != no_machine && moves_alike(from.machines[old], to.machines[ids[old]])) {
            next.machines[ids[old]] = state.machines[old];
            next.machines[ids[old]].corner = renamed(state.machines[old].corner);
        }
    }
    mend(next, to);

    // Taking over a run of release 1.0 leaves its doors where they are.
    for (MachineId old = 0; old < ids.size(); ++old) {
        const Door* door = ids[old] == no_machine ? nullptr : to.machines[ids[old]].as<Door>();
        const MachineState& was = state.machines[old];
        if (door != nullptr && from.machines[old].is<FirstMover>() && was.travelled > 0.0F) {
            const bool rested_shut = glm::distance(from.machines[old].start, door->shut) <
                                     glm::distance(from.machines[old].start, door->open);
            resume({works, ids[old]}, *door, was.from,
                   ((was.phase & first_mover_outbound) != 0) == rested_shut);
        }
    }
    if (!next.noclip) {
        free_player(works);
    }
    return next;
}

}  // namespace strafelab
