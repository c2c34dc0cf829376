#include "game/game_scene.hpp"

#include "movement/rules/pusher.hpp"

#include <cmath>
#include <numbers>

namespace strafelab {

glm::vec3 place_of(const Machine& machine, const MachineState& state, double time) {
    if (!state.moving || time <= state.since) {
        return state.from;
    }
    if (const auto* spinner = machine.as<Spinner>()) {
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
    if (body == 0 || !state.machines[level.owners[body]].moving) {
        return zero_vector;
    }
    const Machine& machine = level.owner_of(body);
    const MachineState& own = state.machines[level.owners[body]];
    if (const auto* spinner = machine.as<Spinner>()) {
        const float radians_per_second =
            spinner->degrees_per_second * (std::numbers::pi_v<float> / 180.0F);
        return machine.motion.reach.offset *
               (radians_per_second * sin_cos(place_of(machine, own, state.time).x).cos);
    }
    const bool slides =
        machine.motion.kind == Motion::Kind::slides && own.due > own.since + on_time;
    return slides ? (own.to - own.from) / static_cast<float>(own.due - own.since) : zero_vector;
}

Pose GameScene::pose_at(BodyId body, double time) const {
    const Machine& machine = level_.owner_of(body);
    const MachineState& state = state_.machines[level_.owners[body]];
    if (body != machine.body) {
        return {.present = !state.gone};
    }
    Pose pose = machine.pose_at(place_of(machine, state, time));
    pose.offset = in_steps(pose.offset, state_.movers_on_grid);
    pose.present = !state.gone && !(state.off && machine.is<Wall>()) &&
                   (solid_ladders_ || !machine.is<LadderSpace>());
    return pose;
}

}  // namespace strafelab
