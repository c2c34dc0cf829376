#include "tools/measure/edge_jump.hpp"

#include "movement/rules/stance.hpp"
#include "tools/measure/trials.hpp"

#include <strafelab/world.hpp>

#include <algorithm>
#include <cmath>
#include <limits>

namespace strafelab {
namespace {

constexpr float far_floor_size = 1e5F;
constexpr float floor_depth = 1024.0F;

Brush run_up_floor(glm::vec2 edge) {
    return Brush::box({{edge.x - run_up_size.x, edge.y - run_up_size.y / 2.0F, -floor_depth},
                       {edge.x, edge.y + run_up_size.y / 2.0F, 0.0F}});
}

/// Plays the jump until `has_arrived(front, feet, on_ground)`, and returns whether it did. The
/// front of the player's box is counted from the edge.
template <class Test>
bool fly(const EdgeJump& jump, float rise, const World& world, const Settings& settings,
         Test has_arrived) {
    // Some games step up onto the far edge from a little below it.
    const float too_low = std::min(rise, 0.0F) - settings.ground.step_height - 8.0F;
    const std::size_t count = jump.commands.size();
    const auto more = static_cast<std::size_t>(patience / tick_length(settings));
    StepCache cache;
    Player player = jump.player;
    for (std::size_t tick = 0; tick < count + more; ++tick) {
        Command command = jump.commands[std::min(tick, count - 1)];
        command.jump = command.jump && tick + 1 < count;
        step(player, command, settings, world, cache);
        const float feet = player.origin.z - origin_height;
        if (has_arrived(player.origin.x + settings.body.width / 2.0F - jump.edge.x, feet,
                        player.on_ground)) {
            return true;
        }
        if (feet < too_low) {
            break;
        }
    }
    return false;
}

}  // namespace

EdgeJump running_jump(const Settings& settings) {
    const Player player = sprint(settings).player;
    return {player,
            {player.origin.x - settings.body.width / 2.0F + 0.125F, player.origin.y},
            {{.forward = 1.0F, .jump = true}, {.forward = 1.0F}}};
}

bool crosses(const EdgeJump& jump, float gap, float rise, const Settings& settings) {
    constexpr float hover = 4.0F;
    const World world{{run_up_floor(jump.edge),
                       Brush::box({{jump.edge.x + gap, -far_floor_size, rise - floor_depth},
                                   {far_floor_size, far_floor_size, rise}})}};
    return fly(jump, rise, world, settings, [&](float front, float feet, bool on_ground) {
        return on_ground && front > gap && std::abs(feet - rise) < hover;
    });
}

std::optional<float> reach_of(const EdgeJump& jump, float rise, const Settings& settings) {
    // A narrow gap can fail too, if the player hits the far wall on the way up. So the search
    // starts from the last point where a jump into the void is high enough, or else from the top of
    // its arc.
    float reach = 0.0F;
    float highest = std::numeric_limits<float>::lowest();
    const bool comes_down = fly(jump, rise, World{{run_up_floor(jump.edge)}}, settings,
                                [&](float front, float feet, bool /*on_ground*/) {
                                    if (front > settings.body.width) {
                                        reach = feet >= rise || feet > highest ? front : reach;
                                        highest = std::max(highest, feet);
                                    }
                                    return feet < std::min(rise, 0.0F) - 1.0F;
                                });
    if (!comes_down || reach > far_floor_size / 2.0F) {
        return std::nullopt;
    }
    for (const float share : {1.0F, 1.05F, 0.95F, 1.1F, 0.9F}) {
        float gap = std::floor(share * reach - 1.0F);
        if (gap > 0.0F && crosses(jump, gap, rise, settings)) {
            for (const float more : {8.0F, 1.0F}) {
                while (gap < far_floor_size / 2.0F && crosses(jump, gap + more, rise, settings)) {
                    gap += more;
                }
            }
            return gap;
        }
    }
    return std::nullopt;
}

}  // namespace strafelab
