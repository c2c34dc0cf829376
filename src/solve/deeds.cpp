#include "solve/deeds.hpp"

#include "base/hash.hpp"
#include "game/game_scene.hpp"

#include <bit>

namespace strafelab {
namespace {

bool is_button(const Machine& machine) {
    return machine.is<Door>() && machine.as<Door>()->role == Door::Role::button;
}

bool gives_key(const Machine& machine) {
    return (machine.is<Trigger>() && machine.as<Trigger>()->gives != 0) ||
           (machine.is<Marker>() && machine.as<Marker>()->gives != 0);
}

bool stays_open(const Machine& machine) {
    return (machine.is<Door>() && (machine.as<Door>()->wait == for_good || machine.toggles)) ||
           (machine.is<SecretDoor>() && machine.as<SecretDoor>()->wait == for_good);
}

std::uint32_t wealth_of(const Machine& machine, const MachineState& state) {
    if (machine.is<Counter>()) {
        return state.count;
    }
    if (machine.is<Lock>()) {
        return static_cast<std::uint32_t>(std::popcount(state.count));
    }
    const bool has_left =
        machine.is<Train>() ? state.since > 1.0 : stays_open(machine) && state.count > 0;
    return state.gone || state.off != machine.starts_off || has_left ? 1 : 0;
}

}  // namespace

bool is_gate(const Machine& machine) {
    const Door* door = machine.as<Door>();
    const bool opens_itself = door != nullptr && door->key == 0 && !machine.starts_off &&
                              machine.master == no_machine &&
                              (machine.zone != 0 || door->opens_on_touch);
    return machine.body != 0 && !opens_itself && !is_button(machine) &&
           (door != nullptr || machine.is<SecretDoor>() || machine.is<Wall>() ||
            machine.is<Train>());
}

Deeds::Deeds(const Level& level, bool races) : level_(level), races_(races) {
    constexpr std::size_t most_tools = 64;
    for (MachineId id = 0; id < level.machines.size(); ++id) {
        const Machine& machine = level.machines[id];
        const bool fires = !level.groups[machine.target].empty() ||
                           !level.groups[machine.killtarget].empty() || gives_key(machine);
        const bool slides = machine.is<Door>() || machine.is<SecretDoor>();
        const auto add_if = [id](bool wanted, std::vector<MachineId>& list) {
            if (wanted) {
                list.push_back(id);
            }
        };
        const bool is_touched =
            is_button(machine) ||
            (machine.zone != 0 && (machine.is<Trigger>() || machine.is<Marker>()));
        add_if((fires && is_touched) || (machine.is_shootable && (fires || machine.body != 0)),
               causes);
        add_if((is_button(machine) || gives_key(machine)) && tools.size() < most_tools, tools);
        add_if(machine.is_shootable && (fires || machine.body != 0), targets);
        add_if(machine.body != 0 && !is_button(machine) && !machine.is<Wall>() &&
                   !machine.is<Conveyor>(),
               movers);
        add_if(slides && (is_button(machine) || is_gate(machine)), timed_);
        add_if(!is_button(machine) && !machine.is<PathCorner>() && !machine.is<Timer>() &&
                   (fires || !machine.is<Trigger>()),
               lasting_);
    }
}

std::uint32_t Deeds::course_progress(const GameState& state) {
    return static_cast<std::uint32_t>(state.course.phase) +
           static_cast<std::uint32_t>(state.course.checkpoint);
}

glm::vec3 Deeds::middle_of(MachineId id, const GameState& state) const {
    const Machine& machine = level_.machines[id];
    const glm::vec3 place = place_of(machine, state.machines[id], state.time);
    const Body& body = level_.bodies[machine.body];
    return machine.body == 0 ? place
                             : posed(centre(body.bounds), body.hinge, machine.pose_at(place));
}

bool Deeds::is_set_off(MachineId cause, const GameState& state) const {
    const Machine& machine = level_.machines[cause];
    const MachineState& now = state.machines[cause];
    const Trigger* trigger = machine.as<Trigger>();
    return now.gone ||
           (trigger != nullptr ? now.count > 0 && state.time <= now.since + double{trigger->rest}
                               : now.to != machine.start);
}

void Deeds::add_moment(Situation& situation, const GameState& state) const {
    constexpr float near = 96.0F;
    MachineId latest = state.firings.empty() ? no_machine : state.firings[0].machine;
    double since = 0.0;
    for (const MachineId id : timed_) {
        const MachineState& now = state.machines[id];
        if (now.due != never && now.to != level_.machines[id].start && now.since >= since) {
            latest = id;
            since = now.since;
        }
    }
    Hasher hasher;
    bool is_notable = latest != no_machine;
    hasher.add(latest);
    situation.age = since > 0.0 ? static_cast<float>(state.time - since) : 0.0F;
    const Box around = grown({state.player.origin, state.player.origin}, glm::vec3{near});
    for (const MachineId id : movers) {
        const Machine& machine = level_.machines[id];
        const MachineState& now = state.machines[id];
        if ((now.moving || now.due != never) &&
            overlap(around, level_.bodies[machine.body].range)) {
            const glm::vec3 place = place_of(machine, now, state.time);
            const glm::vec3 cell =
                glm::floor((machine.is<Spinner>() ? glm::mod(place, 360.0F) : place) / 48.0F);
            hasher.add(cell.x + 4096.0F * cell.y);
            hasher.add(cell.z);
            hasher.add(now.moving ? 0.0 : std::floor(now.due - state.time));
            hasher.add(now.phase);
            is_notable = true;
        }
    }
    situation.moment = is_notable ? hasher.value() | 1U : 0;
}

Situation Deeds::situation(const GameState& state) const {
    constexpr std::uint32_t worth_of_a_mark = 1U << 12U;
    Situation situation{.wealth = races_ ? worth_of_a_mark * course_progress(state) : 0};
    for (const MachineId id : lasting_) {
        situation.wealth += wealth_of(level_.machines[id], state.machines[id]);
    }
    for (std::size_t bit = 0; bit < tools.size(); ++bit) {
        const MachineState& now = state.machines[tools[bit]];
        situation.used |= now.gone || now.count > 0 ? std::uint64_t{1} << bit : 0;
    }
    add_moment(situation, state);
    return situation;
}

}  // namespace strafelab
