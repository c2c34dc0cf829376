#include "tools/solve/progress.hpp"

#include "base/hash.hpp"
#include "game/game_scene.hpp"

#include <algorithm>

namespace strafelab {
namespace {

std::uint32_t progress_of(const Entity& entity, const EntityState& state) {
    const bool has_changed = state.gone || state.off != entity.starts_off;
    return std::max(entity.behaviour->progress(entity, state), has_changed ? 1U : 0U);
}

}  // namespace

Progress::Progress(const Level& level, bool races) : level_(level), races_(races) {
    constexpr std::size_t most_tools = 64;
    for (EntityId id = 0; id < level.entities.size(); ++id) {
        const Entity& entity = level.entities[id];
        const EntityTraits& traits = entity.traits;
        const bool fires = !level.groups[entity.target].empty() ||
                           !level.groups[entity.killtarget].empty() || entity.gives_keys != 0;
        const auto add_if = [id](bool wanted, std::vector<EntityId>& list) {
            if (wanted) {
                list.push_back(id);
            }
        };
        const bool is_touched = traits.is_button || (entity.zone != 0 && traits.is_trigger);
        const bool is_target = entity.is_shootable && (fires || entity.body != 0);
        add_if((fires && is_touched) || is_target, causes);
        add_if((traits.is_button || entity.gives_keys != 0) && tools.size() < most_tools, tools);
        add_if(is_target, targets);
        add_if((traits.moves && !traits.is_button) || traits.is_ladder, movers);
        add_if(traits.is_door && (traits.is_button || traits.is_gate), timed_);
        add_if(traits.has_progress && (fires || !traits.is_trigger), lasting_);
    }
}

std::uint32_t Progress::course_progress(const GameState& state) {
    return static_cast<std::uint32_t>(state.course.phase) +
           static_cast<std::uint32_t>(state.course.checkpoint);
}

glm::vec3 Progress::middle_of(EntityId id, const GameState& state) const {
    const Entity& entity = level_.entities[id];
    const glm::vec3 place = place_of(entity, state.entities[id], state.time);
    const Body& body = level_.bodies[entity.body];
    return entity.body == 0 ? place : posed(centre(body.bounds), body.hinge, entity.pose_at(place));
}

bool Progress::is_triggered(EntityId cause, const GameState& state) const {
    const Entity& entity = level_.entities[cause];
    const EntityState& now = state.entities[cause];
    return now.gone || (entity.traits.moves && now.to != entity.start) ||
           entity.behaviour->is_waiting(now, state.time);
}

void Progress::add_timed_state(ProgressSummary& summary, const GameState& state) const {
    constexpr float near = 96.0F;
    EntityId latest = state.firings.empty() ? no_entity : state.firings[0].entity;
    double since = 0.0;
    for (const EntityId id : timed_) {
        const EntityState& now = state.entities[id];
        if (now.due != never && now.to != level_.entities[id].start && now.since >= since) {
            latest = id;
            since = now.since;
        }
    }
    Hasher hasher;
    bool is_notable = latest != no_entity;
    hasher.add(latest);
    summary.age = since > 0.0 ? static_cast<float>(state.time - since) : 0.0F;
    const Box around = grown({state.player.origin, state.player.origin}, glm::vec3{near});
    for (const EntityId id : movers) {
        const Entity& entity = level_.entities[id];
        const EntityState& now = state.entities[id];
        if ((now.moving || now.due != never) && overlap(around, level_.bodies[entity.body].range)) {
            const glm::vec3 place = place_of(entity, now, state.time);
            const glm::vec3 cell = glm::floor(
                (entity.motion.degrees_per_second ? glm::mod(place, 360.0F) : place) / 48.0F);
            hasher.add(cell.x + 4096.0F * cell.y);
            hasher.add(cell.z);
            hasher.add(now.moving ? 0.0 : std::floor(now.due - state.time));
            hasher.add(now.phase);
            is_notable = true;
        }
    }
    summary.timed_state = is_notable ? hasher.value() | 1U : 0;
}

ProgressSummary Progress::summary(const GameState& state) const {
    constexpr std::uint32_t worth_of_a_mark = 1U << 12U;
    ProgressSummary summary{.progress = races_ ? worth_of_a_mark * course_progress(state) : 0};
    for (const EntityId id : lasting_) {
        summary.progress += progress_of(level_.entities[id], state.entities[id]);
    }
    for (std::size_t bit = 0; bit < tools.size(); ++bit) {
        const EntityState& now = state.entities[tools[bit]];
        summary.used |= now.gone || now.count > 0 ? std::uint64_t{1} << bit : 0;
    }
    add_timed_state(summary, state);
    return summary;
}

}  // namespace strafelab
