#include "lab/features/landing.hpp"

#include "base/maths.hpp"
#include "lab/features/ruler.hpp"
#include "movement/rules/stance.hpp"
#include "tools/measure/predict.hpp"
#include "tools/measure/trials.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace strafelab {
namespace {

/// The height of the feet on the top of a wall that is just `ahead`, if that is within sight.
std::optional<float> ledge_before(glm::vec3 feet, glm::vec3 ahead, const Box& box,
                                  const Collider& scene) {
    constexpr float highest_ledge_seen = 128.0F;
    const glm::vec3 origin = feet + origin_height * upward;
    const Hit wall = scene.sweep({origin, origin + ahead, box});
    if (wall.fraction == 1.0F || !is_wall(wall.normal)) {
        return std::nullopt;
    }
    const glm::vec3 above =
        scene.sweep({wall.end, wall.end + highest_ledge_seen * upward, box}).end - wall.normal;
    const Hit top = scene.sweep({above, wall.end - wall.normal, box});
    return !top.starts_solid && top.fraction < 1.0F && is_floor(top.normal)
               ? std::optional{top.end.z - origin_height}
               : std::nullopt;
}

}  // namespace

Landing landing_of(const Playthrough& game, float yaw, const Settings& settings) {
    constexpr float still = 10.0F;
    const GameScene scene = game.scene(settings.model);
    Player player = game.player();
    Command command = game.last_input().command;
    Landing landing;
    if (player.on_ground && horizontal_length(player.velocity) < still) {
        landing.assumes_run_up = true;
        command = {.forward = 1.0F, .yaw = yaw};
        player.velocity = sprint(settings).top_speed * yaw_axes(yaw).forward;
    }
    landing.path = predict_arc(player, command, settings, scene);

    const Box box = player_box(settings, player.crouched);
    const auto has_floor = [&](glm::vec3 feet, float lowest) {
        const glm::vec3 origin = feet + origin_height * upward;
        return scene.sweep({origin, {origin.x, origin.y, lowest + origin_height}, box}).fraction <
               1.0F;
    };
    const glm::vec3 end = landing.path.back();
    const float low = std::min(landing.path.front().z, end.z) - settings.ground.step_height - 1.0F;
    const glm::vec3 ahead = 4.0F * unit(horizontal(player.velocity));
    landing.lands = has_floor(end, end.z - 4.0F);
    for (const glm::vec3 feet : landing.path) {
        landing.clears_gap = landing.clears_gap || (landing.lands && !has_floor(feet, low));
        const std::optional<float> top = ledge_before(feet, ahead, box, scene);
        // A step at the foot of the arc is walked up.
        if (top && *top > end.z + settings.ground.step_height) {
            landing.short_by = std::min(*top - feet.z, landing.short_by.value_or(*top - feet.z));
        }
    }
    return landing;
}

std::string landing_text(const Landing& landing) {
    const glm::vec3 way = landing.path.back() - landing.path.front();
    const std::string opening = landing.assumes_run_up ? "At a run: " : "";
    if (landing.short_by) {
        return fmt::format("{}{}\nMisses the ledge: {:.0f} too low", opening, span_text(way),
                           *landing.short_by);
    }
    if (!landing.lands) {
        return opening + "no floor to land on";
    }
    const bool climbs = way.z > 1.0F;
    return opening + span_text(way) +
           (landing.clears_gap ? "\nClears the gap" : (climbs ? "\nLands on the ledge" : ""));
}

}  // namespace strafelab
