// What is to happen when. Only the machines that are due cost anything.

#include "game/behaviours.hpp"

namespace strafelab {

void schedule(GameState& state, MachineId id, double due) {
    MachineState& machine = state.machines[id];
    if (machine.due == due) {
        return;
    }
    if (machine.due != never) {
        MachineId* link = &state.first_due;
        while (*link != id) {
            link = &state.machines[*link].next_due;
        }
        *link = std::exchange(machine.next_due, no_machine);
    }
    machine.due = due;
    if (due != never) {
        MachineId* link = &state.first_due;
        while (*link != no_machine &&
               std::pair{state.machines[*link].due, *link} < std::pair{due, id}) {
            link = &state.machines[*link].next_due;
        }
        machine.next_due = std::exchange(*link, id);
    }
}

void Part::wake_at(double time) const {
    schedule(works.state, id, std::max(time, now() + next_tick));
}

void Part::travel_to(glm::vec3 goal, float speed, double late) const {
    state.from = place();
    state.to = goal;
    state.since = now();
    state.moving = state.from != goal;
    wake_at(now() - late + double{glm::distance(state.from, goal)} / double{speed});
}

void Part::halt() const {
    state.from = state.to = place();
    state.moving = false;
    schedule(works.state, id, never);
}

void Part::hold_back() const {
    state.from = place_of(machine, state, works.before);
    state.since = now();
    if (state.due != never) {
        wake_at(state.due + double{works.dt});
    }
}

void run_agenda(Works& works) {
    GameState& state = works.state;
    while (is_anything_due(state)) {
        const bool is_firing =
            !state.firings.empty() && (state.first_due == no_machine ||
                                       state.firings[0].due < state.machines[state.first_due].due);
        if (is_firing) {
            const Part sender{works, state.firings[0].machine};
            state.firings.remove_first();
            sender.fire_now();
        } else {
            const Part part{works, state.first_due};
            const double late = part.now() - part.state.due;
            part.halt();
            wake(part, late);
        }
    }
}

}  // namespace strafelab
