#include "tools/teach/scripts.hpp"

#include "base/maths.hpp"
#include "tools/teach/lesson_bot.hpp"
#include "tools/teach/strafing.hpp"

namespace strafelab::scripts {
namespace {

Command ahead() {
    return {.forward = 1.0F};
}

Command at_rest() {
    return {};
}

float stepped(int variant, float first, float step) {
    return first + step * static_cast<float>(variant);
}

void rest(LessonBot& bot, float seconds) {
    const Command still{.pitch = bot.command().pitch, .yaw = bot.command().yaw};
    bot.play_for(seconds, [still] { return still; });
}

void run_up(LessonBot& bot) {
    bot.play_for(0.8F, ahead);
    bot.play_until(
        [&] {
            return bot.player().velocity.x > 0.97F * bot.technique().top_speed ||
                   bot.displacement().x > yards::longest_run_up;
        },
        ahead);
}

/// Until the player's front is `seconds` from `x`.
void run_to(LessonBot& bot, float x, float seconds, Command command = ahead()) {
    bot.play_until(
        [&] {
            return bot.displacement().x + seconds * bot.player().velocity.x >
                   x - bot.settings().body.width / 2.0F - 1.0F;
        },
        [command] { return command; });
}

/// The heading toward the middle of the lane, a little further on.
float lane_heading(const LessonBot& bot) {
    return yaw_of({600.0F, -bot.displacement().y, 0.0F});
}

/// Strafes down the lane, and changes sides when it is `slack` degrees off course.
void strafe_hops(LessonBot& bot, int hops, float slack) {
    int way = 1;
    const auto weave = [&] {
        const glm::vec3 velocity = bot.player().velocity;
        const float off = shortest_turn(lane_heading(bot), yaw_of(velocity));
        way = static_cast<float>(way) * off > slack ? -way : way;
        return ideal_strafe(bot.technique().air, way, velocity, bot.settings());
    };
    rest(bot, 0.4F);
    run_up(bot);
    for (int hop = 0; hop < hops; ++hop) {
        bot.jump(weave);
    }
    rest(bot, 0.6F);
}

}  // namespace

void plain_hops(LessonBot& bot, int /*variant*/) {
    run_up(bot);
    for (int hop = 0; hop < 3; ++hop) {
        bot.jump(ahead);
    }
}

void plain_drop(LessonBot& bot, int /*variant*/) {
    bot.play_until([&] { return bot.displacement().z < -1.0F; }, ahead);
    rest(bot, 5.0F);
}

void circle_jump(LessonBot& bot, int variant) {
    const float rate = stepped(variant % 5, 90.0F, 50.0F);
    const float seconds = stepped(variant / 5, 0.3F, 0.15F);
    Command command{.yaw = -std::min(rate * seconds + 20.0F, 120.0F)};
    const auto held = [&command] { return command; };
    bot.play_for(0.9F, held);
    command.forward = 1.0F;
    bot.play_for(0.5F, held);
    bot.turn_rate = rate;
    bot.play_for(seconds, [&] {
        return Command{.forward = 1.0F, .side = -1.0F, .yaw = bot.command().yaw + 90.0F};
    });
    command.yaw = bot.command().yaw;
    bot.jump(held);
    rest(bot, 0.6F);
}

void strafe_jump(LessonBot& bot, int variant) {
    strafe_hops(bot, 1, stepped(variant, 60.0F, -15.0F));
}

void bunny_hop(LessonBot& bot, int variant) {
    strafe_hops(bot, 6, stepped(variant, 35.0F, -10.0F));
}

/// The first variant has forward alone, which wins where it steers as well as a side key.
void air_control(LessonBot& bot, int variant) {
    rest(bot, 0.4F);
    run_up(bot);
    bot.jump([&] {
        const float course = yaw_of(bot.player().velocity);
        return variant == 0 ? Command{.forward = 1.0F, .yaw = course + 30.0F}
                            : Command{.side = -1.0F, .yaw = course + stepped(variant, 8.0F, -6.0F)};
    });
    rest(bot, 0.6F);
}

void surf(LessonBot& bot, int variant) {
    rest(bot, 0.4F);
    bot.play_until([&] { return bot.displacement().z < -1.0F; }, ahead);
    bot.play_until([&] { return bot.player().on_ground; },
                   [&] {
                       return Command{.side = -1.0F,
                                      .pitch = 10.0F,
                                      .yaw = std::min(lane_heading(bot), 0.0F) +
                                             stepped(variant, -6.0F, 3.0F)};
                   });
    rest(bot, 0.6F);
}

void ride_and_climb(LessonBot& bot, int variant) {
    constexpr float wait_for_platform = 3.6F;
    rest(bot, 0.4F);
    run_to(bot, yards::platform_middle, stepped(variant, 0.1F, 0.1F));
    bot.play_for(wait_for_platform, at_rest);
    run_to(bot, yards::far_side + 128.0F, 0.0F);
    bot.play_until([&] { return bot.player().on_ground && bot.displacement().z > 128.0F; },
                   [] { return Command{.forward = 1.0F, .pitch = -50.0F}; });
    bot.play_for(0.8F, at_rest);
}

void rocket_jump(LessonBot& bot, int variant) {
    const Command down{.forward = 1.0F, .pitch = 88.0F};
    rest(bot, 0.4F);
    run_to(bot, yards::ledge, stepped(variant, 0.45F, 0.15F), down);
    Command leap = down;
    leap.jump = true;
    bot.play({leap, true});
    bot.play_until([&] { return bot.player().on_ground; }, ahead);
    bot.play_for(0.6F, at_rest);
}

void wall_slide(LessonBot& bot, int variant) {
    rest(bot, 0.4F);
    run_to(bot, yards::wall, stepped(variant, 0.35F, -0.08F));
    bot.jump([&] { return Command{.forward = 1.0F, .yaw = yaw_of(bot.player().velocity)}; });
    rest(bot, 0.6F);
}

void bounce(LessonBot& bot, int variant) {
    rest(bot, 0.4F);
    run_to(bot, yards::wall, stepped(variant, 0.12F, 0.08F));
    bot.jump(at_rest);
    rest(bot, 0.6F);
}

}  // namespace strafelab::scripts
