#include "game/game_scene.hpp"

#include "movement/rules/pusher.hpp"

#include <cmath>
#include <numbers>

namespace strafelab {

glm::vec3 place_of(const Entity& entity, const EntityState& state, double time) {
    if (!state.moving || time <= state.since) {
        return state.from;
    }
    if (const std::optional<float>& spin = entity.motion.degrees_per_second) {
        const double turns = (double{state.from.x} + double{*spin} * (time - state.since)) / 360.0;
        return {static_cast<float>(360.0 * (turns - std::floor(turns))), 0.0F, 0.0F};
    }
    if (state.due <= time + on_time) {
        return state.to;
    }
    return state.from + (state.to - state.from) *
                            static_cast<float>((time - state.since) / (state.due - state.since));
}

glm::vec3 velocity_of(BodyId body, const WorldState& state, const Level& level) {
    if (!level.has_owner(body) || !state.entities[level.owners[body]].moving) {
        return zero_vector;
    }
    const Entity& entity = level.owner_of(body);
    const EntityState& own = state.entities[level.owners[body]];
    if (const std::optional<float>& spin = entity.motion.degrees_per_second) {
        const float radians_per_second = *spin * (std::numbers::pi_v<float> / 180.0F);
        return entity.motion.reach.offset *
               (radians_per_second * sin_cos(place_of(entity, own, state.time).x).cos);
    }
    const bool slides = entity.motion.kind == Motion::Kind::slides && own.due > own.since + on_time;
    return slides ? (own.to - own.from) / static_cast<float>(own.due - own.since) : zero_vector;
}

Pose GameScene::pose_at(BodyId body, double time) const {
    const Entity& entity = level_.owner_of(body);
    const EntityState& state = state_.entities[level_.owners[body]];
    if (body != entity.body) {
        return {.present = !state.gone};
    }
    if (entity.motion.kind == Motion::Kind::crate) {
        return {.offset = state_.dynamics[state_.dynamics.slot_of(body)].position};
    }
    Pose pose = entity.pose_at(place_of(entity, state, time));
    pose.offset = in_steps(pose.offset, state_.movers_on_grid);
    pose.present = !state.gone && !(state.off && entity.traits.absent_when_off) &&
                   (solid_ladders_ || !entity.traits.is_ladder);
    return pose;
}

}  // namespace strafelab
