#include "game/game_scene.hpp"

#include "movement/rules/pusher.hpp"

#include <cmath>
#include <numbers>

namespace strafelab {

glm::vec3 place_of(const Entity& entity, const EntityState& state, double time) {
    if (!state.moving || time <= state.since) {
        return state.from;
    }
    if (const auto* spinner = entity.as<Spinner>()) {
        const double turns =
            (double{state.from.x} + double{spinner->degrees_per_second} * (time - state.since)) /
            360.0;
        return {static_cast<float>(360.0 * (turns - std::floor(turns))), 0.0F, 0.0F};
    }
    if (state.due <= time + on_time) {
        return state.to;
    }
    return state.from + (state.to - state.from) *
                            static_cast<float>((time - state.since) / (state.due - state.since));
}

glm::vec3 velocity_of(BodyId body, const GameState& state, const Level& level) {
    if (body == 0 || !state.entities[level.owners[body]].moving) {
        return zero_vector;
    }
    const Entity& entity = level.owner_of(body);
    const EntityState& own = state.entities[level.owners[body]];
    if (const auto* spinner = entity.as<Spinner>()) {
        const float radians_per_second =
            spinner->degrees_per_second * (std::numbers::pi_v<float> / 180.0F);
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
    Pose pose = entity.pose_at(place_of(entity, state, time));
    pose.offset = in_steps(pose.offset, state_.movers_on_grid);
    pose.present = !state.gone && !(state.off && entity.is<Wall>()) &&
                   (solid_ladders_ || !entity.is<LadderSpace>());
    return pose;
}

}  // namespace strafelab
