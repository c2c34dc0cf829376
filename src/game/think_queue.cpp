// The think queue: a list, sorted by time, through the entities' states. Only the entities that are
// due cost anything.

#include "game/steps.hpp"

#include <algorithm>
#include <cassert>

namespace strafelab {
namespace {

/// Whether the queue is in order, and holds exactly the entities that are due.
[[maybe_unused]] bool is_queue_valid(const WorldState& state) {
    auto unlisted = std::count_if(state.entities.begin(), state.entities.end(),
                                  [](const EntityState& entity) { return entity.due != never; });
    double last_due = 0.0;
    for (EntityId id = state.first_due; id != no_entity; id = state.entities[id].next_due) {
        if (--unlisted < 0 || state.entities[id].due < last_due) {
            return false;
        }
        last_due = state.entities[id].due;
    }
    return unlisted == 0;
}

bool is_firing_next(const WorldState& state) {
    return !state.firings.empty() && (state.first_due == no_entity ||
                                      state.firings[0].due < state.entities[state.first_due].due);
}

}  // namespace

void schedule(WorldState& state, EntityId id, double due) {
    assert(id < state.entities.size());
    assert(due == never || due >= 0.0);
    EntityState& entity = state.entities[id];
    if (entity.due == due) {
        return;
    }
    if (entity.due != never) {
        EntityId* link = &state.first_due;
        while (*link != id) {
            assert(*link != no_entity);
            link = &state.entities[*link].next_due;
        }
        *link = std::exchange(entity.next_due, no_entity);
    }
    entity.due = due;
    if (due != never) {
        EntityId* link = &state.first_due;
        while (*link != no_entity &&
               std::pair{state.entities[*link].due, *link} < std::pair{due, id}) {
            link = &state.entities[*link].next_due;
        }
        entity.next_due = std::exchange(*link, id);
    }
}

void EntityRef::think_at(double time) const {
    schedule(context.state, id, std::max(time, now() + next_tick));
    if (context.log != nullptr) {
        context.log->activators[id] = context.activator;
    }
}

void EntityRef::travel_to(glm::vec3 goal, float speed, double late) const {
    assert(speed > 0.0F && entity.traits.moves);
    state.from = place();
    state.to = goal;
    state.since = now();
    state.moving = state.from != goal;
    think_at(now() - late + double{glm::distance(state.from, goal)} / double{speed});
}

void EntityRef::halt() const {
    state.from = state.to = place();
    state.moving = false;
    schedule(context.state, id, never);
}

void EntityRef::hold_back() const {
    assert(entity.traits.moves);
    state.from = place_of(entity, state, context.before);
    state.since = now();
    if (state.due != never) {
        schedule(context.state, id, std::max(state.due + double{context.dt}, now() + next_tick));
    }
}

BodyId next_activator(const WorldState& state, const EntityLog& log) {
    return is_firing_next(state) ? state.firings[0].activator : log.activators[state.first_due];
}

void run_next_due(TickContext& context) {
    WorldState& state = context.state;
    assert(is_anything_due(state));
    if (is_firing_next(state)) {
        const EntityRef sender{context, state.firings[0].entity};
        state.firings.remove_first();
        sender.fire_now();
    } else {
        const EntityRef self{context, state.first_due};
        assert(self.state.due != never);
        const double late = self.now() - self.state.due;
        self.halt();
        self.send(&Behaviour::think, late);
    }
}

void run_think_queue(TickContext& context) {
    while (is_anything_due(context.state)) {
        run_next_due(context);
    }
    assert(is_queue_valid(context.state));
}

}  // namespace strafelab
