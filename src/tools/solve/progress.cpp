#include "tools/solve/progress.hpp"

#include "base/hash.hpp"
#include "game/game_scene.hpp"

#include <bit>

namespace strafelab {
namespace {

bool is_button(const Entity& entity) {
    return entity.is<Door>() && entity.as<Door>()->role == Door::Role::button;
}

bool gives_key(const Entity& entity) {
    return (entity.is<Trigger>() && entity.as<Trigger>()->gives != 0) ||
           (entity.is<MonsterMarker>() && entity.as<MonsterMarker>()->gives != 0);
}

bool stays_open(const Entity& entity) {
    return (entity.is<Door>() && (entity.as<Door>()->wait == forever || entity.toggles)) ||
           (entity.is<SecretDoor>() && entity.as<SecretDoor>()->wait == forever);
}

std::uint32_t wealth_of(const Entity& entity, const EntityState& state) {
    if (entity.is<Counter>()) {
        return state.count;
    }
    if (entity.is<MultiSource>()) {
        return static_cast<std::uint32_t>(std::popcount(state.count));
    }
    const bool has_left =
        entity.is<Train>() ? state.since > 1.0 : stays_open(entity) && state.count > 0;
    return state.gone || state.off != entity.starts_off || has_left ? 1 : 0;
}

}  // namespace

bool is_gate(const Entity& entity) {
    const Door* door = entity.as<Door>();
    const bool opens_itself = door != nullptr && door->key == 0 && !entity.starts_off &&
                              entity.master == no_entity &&
                              (entity.zone != 0 || door->opens_on_touch);
    return entity.body != 0 && !opens_itself && !is_button(entity) &&
           (door != nullptr || entity.is<SecretDoor>() || entity.is<Wall>() || entity.is<Train>());
}

Progress::Progress(const Level& level, bool races) : level_(level), races_(races) {
    constexpr std::size_t most_tools = 64;
    for (EntityId id = 0; id < level.entities.size(); ++id) {
        const Entity& entity = level.entities[id];
        const bool fires = !level.groups[entity.target].empty() ||
                           !level.groups[entity.killtarget].empty() || gives_key(entity);
        const bool slides = entity.is<Door>() || entity.is<SecretDoor>();
        const auto add_if = [id](bool wanted, std::vector<EntityId>& list) {
            if (wanted) {
                list.push_back(id);
            }
        };
        const bool is_touched =
            is_button(entity) ||
            (entity.zone != 0 && (entity.is<Trigger>() || entity.is<MonsterMarker>()));
        add_if((fires && is_touched) || (entity.is_shootable && (fires || entity.body != 0)),
               causes);
        add_if((is_button(entity) || gives_key(entity)) && tools.size() < most_tools, tools);
        add_if(entity.is_shootable && (fires || entity.body != 0), targets);
        add_if(entity.body != 0 && !is_button(entity) && !entity.is<Wall>() &&
                   !entity.is<Conveyor>(),
               movers);
        add_if(slides && (is_button(entity) || is_gate(entity)), timed_);
        add_if(!is_button(entity) && !entity.is<PathCorner>() && !entity.is<Timer>() &&
                   (fires || !entity.is<Trigger>()),
               lasting_);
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

bool Progress::is_set_off(EntityId cause, const GameState& state) const {
    const Entity& entity = level_.entities[cause];
    const EntityState& now = state.entities[cause];
    const Trigger* trigger = entity.as<Trigger>();
    return now.gone ||
           (trigger != nullptr ? now.count > 0 && state.time <= now.since + double{trigger->rest}
                               : now.to != entity.start);
}

void Progress::add_moment(ProgressSummary& situation, const GameState& state) const {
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
    situation.age = since > 0.0 ? static_cast<float>(state.time - since) : 0.0F;
    const Box around = grown({state.player.origin, state.player.origin}, glm::vec3{near});
    for (const EntityId id : movers) {
        const Entity& entity = level_.entities[id];
        const EntityState& now = state.entities[id];
        if ((now.moving || now.due != never) && overlap(around, level_.bodies[entity.body].range)) {
            const glm::vec3 place = place_of(entity, now, state.time);
            const glm::vec3 cell =
                glm::floor((entity.is<Spinner>() ? glm::mod(place, 360.0F) : place) / 48.0F);
            hasher.add(cell.x + 4096.0F * cell.y);
            hasher.add(cell.z);
            hasher.add(now.moving ? 0.0 : std::floor(now.due - state.time));
            hasher.add(now.phase);
            is_notable = true;
        }
    }
    situation.moment = is_notable ? hasher.value() | 1U : 0;
}

ProgressSummary Progress::situation(const GameState& state) const {
    constexpr std::uint32_t worth_of_a_mark = 1U << 12U;
    ProgressSummary situation{.progress = races_ ? worth_of_a_mark * course_progress(state) : 0};
    for (const EntityId id : lasting_) {
        situation.progress += wealth_of(level_.entities[id], state.entities[id]);
    }
    for (std::size_t bit = 0; bit < tools.size(); ++bit) {
        const EntityState& now = state.entities[tools[bit]];
        situation.used |= now.gone || now.count > 0 ? std::uint64_t{1} << bit : 0;
    }
    add_moment(situation, state);
    return situation;
}

}  // namespace strafelab
