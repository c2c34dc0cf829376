#include "tools/measure/predict.hpp"

#include "base/maths.hpp"
#include "movement/rules/stance.hpp"
#include "movement/rules/water.hpp"

namespace strafelab {

std::vector<glm::vec3> predict_arc(Player player, Command command, const Settings& settings,
                                   const Collider& collider) {
    constexpr float longest_flight = 4.0F;
    const auto ticks = static_cast<std::size_t>(longest_flight / tick_length(settings));
    std::vector<glm::vec3> path{player.origin - origin_height * upward};
    command.jump = player.on_ground;
    player.memory.jump_armed = true;
    do {
        step(player, command, settings, collider);
        command.jump = false;
        path.push_back(player.origin - origin_height * upward);
    } while (!player.on_ground && !is_swimming(player) && path.size() < ticks);
    return path;
}

std::vector<StrafeGain> strafe_gains(const Player& player, Command command,
                                     const Settings& settings, const Collider& collider,
                                     int spread) {
    const float yaw = command.yaw;
    std::vector<StrafeGain> gains;
    for (int half_degrees = -2 * spread; half_degrees <= 2 * spread; ++half_degrees) {
        const float turn = static_cast<float>(half_degrees) / 2.0F;
        Player next = player;
        command.yaw = yaw + turn;
        step(next, command, settings, collider);
        gains.push_back(
            {turn, horizontal_length(next.velocity) - horizontal_length(player.velocity)});
    }
    return gains;
}

}  // namespace strafelab
