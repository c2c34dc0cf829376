#include "teach/scripts.hpp"

#include "base/maths.hpp"
#include "teach/pupil.hpp"
#include "teach/strafing.hpp"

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

void rest(Pupil& pupil, float seconds) {
    const Command still{.pitch = pupil.command().pitch, .yaw = pupil.command().yaw};
    pupil.play_for(seconds, [still] { return still; });
}

void run_up(Pupil& pupil) {
    pupil.play_for(0.8F, ahead);
    pupil.play_until(
        [&] {
            return pupil.player().velocity.x > 0.97F * pupil.technique().top_speed ||
                   pupil.way_come().x > yards::longest_run_up;
        },
        ahead);
}

/// Until the player's front is `seconds` from `x`.
void run_to(Pupil& pupil, float x, float seconds, Command command = ahead()) {
    pupil.play_until(
        [&] {
            return pupil.way_come().x + seconds * pupil.player().velocity.x >
                   x - pupil.settings().body.width / 2.0F - 1.0F;
        },
        [command] { return command; });
}

/// The way back to the middle of the lane, a little further on.
float lane_heading(const Pupil& pupil) {
    return yaw_of({600.0F, -pupil.way_come().y, 0.0F});
}

/// Strafes down the lane, and changes sides when it is `slack` degrees off course.
void strafe_hops(Pupil& pupil, int hops, float slack) {
    int way = 1;
    const auto weave = [&] {
        const glm::vec3 velocity = pupil.player().velocity;
        const float off = shortest_turn(lane_heading(pupil), yaw_of(velocity));
        way = static_cast<float>(way) * off > slack ? -way : way;
        return ideal_strafe(pupil.technique().air, way, velocity, pupil.settings());
    };
    rest(pupil, 0.4F);
    run_up(pupil);
    for (int hop = 0; hop < hops; ++hop) {
        pupil.jump(weave);
    }
    rest(pupil, 0.6F);
}

}  // namespace

void plain_hops(Pupil& pupil, int /*variant*/) {
    run_up(pupil);
    for (int hop = 0; hop < 3; ++hop) {
        pupil.jump(ahead);
    }
}

void plain_drop(Pupil& pupil, int /*variant*/) {
    pupil.play_until([&] { return pupil.way_come().z < -1.0F; }, ahead);
    rest(pupil, 5.0F);
}

void circle_jump(Pupil& pupil, int variant) {
    const float rate = stepped(variant % 5, 90.0F, 50.0F);
    const float seconds = stepped(variant / 5, 0.3F, 0.15F);
    Command command{.yaw = -std::min(rate * seconds + 20.0F, 120.0F)};
    const auto held = [&command] { return command; };
    pupil.play_for(0.9F, held);
    command.forward = 1.0F;
    pupil.play_for(0.5F, held);
    pupil.turn_rate = rate;
    pupil.play_for(seconds, [&] {
        return Command{.forward = 1.0F, .side = -1.0F, .yaw = pupil.command().yaw + 90.0F};
    });
    command.yaw = pupil.command().yaw;
    pupil.jump(held);
    rest(pupil, 0.6F);
}

void strafe_jump(Pupil& pupil, int variant) {
    strafe_hops(pupil, 1, stepped(variant, 60.0F, -15.0F));
}

void bunny_hop(Pupil& pupil, int variant) {
    strafe_hops(pupil, 6, stepped(variant, 35.0F, -10.0F));
}

/// The first variant has forward alone, which wins where it steers as well as a side key.
void air_control(Pupil& pupil, int variant) {
    rest(pupil, 0.4F);
    run_up(pupil);
    pupil.jump([&] {
        const float course = yaw_of(pupil.player().velocity);
        return variant == 0 ? Command{.forward = 1.0F, .yaw = course + 30.0F}
                            : Command{.side = -1.0F, .yaw = course + stepped(variant, 8.0F, -6.0F)};
    });
    rest(pupil, 0.6F);
}

void surf(Pupil& pupil, int variant) {
    rest(pupil, 0.4F);
    pupil.play_until([&] { return pupil.way_come().z < -1.0F; }, ahead);
    pupil.play_until([&] { return pupil.player().on_ground; },
                     [&] {
                         return Command{.side = -1.0F,
                                        .pitch = 10.0F,
                                        .yaw = std::min(lane_heading(pupil), 0.0F) +
                                               stepped(variant, -6.0F, 3.0F)};
                     });
    rest(pupil, 0.6F);
}

void ride_and_climb(Pupil& pupil, int variant) {
    constexpr float wait_for_platform = 3.6F;
    rest(pupil, 0.4F);
    run_to(pupil, yards::platform_middle, stepped(variant, 0.1F, 0.1F));
    pupil.play_for(wait_for_platform, at_rest);
    run_to(pupil, yards::far_side + 128.0F, 0.0F);
    pupil.play_until([&] { return pupil.player().on_ground && pupil.way_come().z > 128.0F; },
                     [] { return Command{.forward = 1.0F, .pitch = -50.0F}; });
    pupil.play_for(0.8F, at_rest);
}

void rocket_jump(Pupil& pupil, int variant) {
    const Command down{.forward = 1.0F, .pitch = 88.0F};
    rest(pupil, 0.4F);
    run_to(pupil, yards::ledge, stepped(variant, 0.45F, 0.15F), down);
    Command leap = down;
    leap.jump = true;
    pupil.play({leap, true});
    pupil.play_until([&] { return pupil.player().on_ground; }, ahead);
    pupil.play_for(0.6F, at_rest);
}

void wall_slide(Pupil& pupil, int variant) {
    rest(pupil, 0.4F);
    run_to(pupil, yards::wall, stepped(variant, 0.35F, -0.08F));
    pupil.jump([&] { return Command{.forward = 1.0F, .yaw = yaw_of(pupil.player().velocity)}; });
    rest(pupil, 0.6F);
}

void bounce(Pupil& pupil, int variant) {
    rest(pupil, 0.4F);
    run_to(pupil, yards::wall, stepped(variant, 0.12F, 0.08F));
    pupil.jump(at_rest);
    rest(pupil, 0.6F);
}

}  // namespace strafelab::scripts
