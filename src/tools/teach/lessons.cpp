#include "tools/teach/lessons.hpp"

#include "base/text.hpp"

#include <strafelab/error.hpp>

#include <algorithm>
#include <array>

namespace strafelab {
namespace {

using Score = std::optional<float>;

Score take_off_from_run_up(const TickView& now) {
    return now.jump != nullptr && !now.jump->lost_ticks ? Score{now.jump->take_off_speed()}
                                                        : std::nullopt;
}

/// Getting up to running speed in the air is no gain.
Score gain_in_air(const TickView& now) {
    if (now.jump == nullptr) {
        return std::nullopt;
    }
    return std::max(now.jump->landing_speed - std::max(now.jump->take_off_speed(), now.top_speed),
                    0.0F);
}

Score take_off_from_third_hop(const TickView& now) {
    return now.jump != nullptr && now.jump->hops_before >= 2 ? Score{now.jump->take_off_speed()}
                                                             : std::nullopt;
}

Score turn_at_speed(const TickView& now) {
    constexpr float enough = 120.0F;
    return now.jump != nullptr && std::min(now.jump->take_off_speed(), now.jump->landing_speed) >
                                      0.75F * now.top_speed
               ? Score{std::min(std::abs(now.jump->turn), enough)}
               : std::nullopt;
}

/// It goes by height, because Quake III slides down a slope without reporting a hit.
Score distance_surfed(const TickView& now) {
    const float along = now.displacement.x - yards::ramp_begins;
    const float foot = -yards::ramp_depth - yards::ramp_fall * along;
    return along > 0.0F && now.displacement.z < -64.0F && now.displacement.z > foot
               ? Score{std::min(along, yards::ramp_length)}
               : std::nullopt;
}

Score height_on_far_side(const TickView& now) {
    return now.player.on_ground && now.displacement.x > yards::far_side
               ? Score{std::max(std::round(now.displacement.z), 0.0F)}
               : std::nullopt;
}

Score height_in_air(const TickView& now) {
    return !now.player.on_ground && now.displacement.z > 1.0F ? Score{now.displacement.z}
                                                              : std::nullopt;
}

bool has_hit_wall_hard(const TickView& now) {
    return now.jump != nullptr && now.jump->wall_impact > 0.35F * now.top_speed;
}

Score speed_after_wall(const TickView& now) {
    return has_hit_wall_hard(now) ? Score{now.jump->landing_speed} : std::nullopt;
}

Score rebound(const TickView& now) {
    return has_hit_wall_hard(now) ? Score{std::max(now.jump->rebound, 0.0F)} : std::nullopt;
}

constexpr auto all = std::to_array<Lesson>({
    {.name = "circle",
     .title = "Circle jump",
     .course = "first-steps",
     .how = "Turn to your right, and run with [+forward]. Add [+moveleft], sweep the mouse left "
            "through a quarter turn, and jump as it ends.",
     .goal = "Take off from a run-up at {} units/s",
     .in_vain = "Turning gains no speed in this tuning, so any jump passes",
     .miss = "That was a hop: run for half a second first.",
     .score = take_off_from_run_up,
     .demonstration = {scripts::circle_jump, 15},
     .plain_play = {scripts::plain_hops},
     .coaching = Focus::whole},
    {.name = "strafe",
     .title = "Strafe jump",
     .course = "long-strides",
     .how = "Run with [+forward], and jump. {strafing}",
     .goal = "Gain {} units/s in one jump",
     .in_vain = "Strafing gains no speed in this tuning, so any jump passes",
     .score = gain_in_air,
     .demonstration = {scripts::strafe_jump, 3},
     .plain_play = {scripts::plain_hops},
     .coaching = Focus::flight},
    {.name = "hop",
     .title = "Bunny hop",
     .course = "long-strides",
     .how = "{hopping} {strafing}",
     .goal = "Take off at {} units/s, on the third hop or later",
     .in_vain = "Hopping gains no speed in this tuning, so three hops in a row pass",
     .miss = "Jump again as you land.",
     .score = take_off_from_third_hop,
     .demonstration = {scripts::bunny_hop, 3},
     .plain_play = {scripts::plain_hops},
     .coaching = Focus::flight},
    {.name = "air",
     .title = "Air control",
     .course = "dead-stop",
     .how = "Run with [+forward], and jump. {steering}",
     .goal = "Turn your flight by {}° in one jump, at running speed",
     .in_vain = "Nothing steers in the air in this tuning, so any running jump passes",
     .miss = "That jump began or ended too slowly.",
     .score = turn_at_speed,
     .demonstration = {scripts::air_control, 4},
     .share = 0.6F},
    {.name = "surf",
     .title = "Surf",
     .course = "slipway",
     .how = "Run off the edge onto the ramp. Let go of [+forward], hold [+moveleft] to lean on the "
            "ramp, and look along it.",
     .goal = "Ride the ramp for {} units",
     .in_vain = "Nothing holds you on a ramp in this tuning, so touching it passes",
     .score = distance_surfed,
     .demonstration = {scripts::surf, 3},
     .plain_play = {scripts::plain_drop},
     .share = 0.6F},
    {.name = "ladder",
     .title = "Ladders and platforms",
     .course = "going-up",
     .how = "Stop in the middle of the platform, and it carries you over. At the ladder, look up "
            "and hold [+forward].",
     .goal = "Cross over, and climb to the top",
     .in_vain = "Ladders cannot be climbed in this tuning, so crossing over passes",
     .score = height_on_far_side,
     .demonstration = {scripts::ride_and_climb, 4},
     .share = 0.9F},
    {.name = "rocket",
     .title = "Rocket jump",
     .course = "lift-off",
     .how = "Run at the ledges and look straight down. Then jump and fire ([+attack]) at the same "
            "moment.",
     .goal = "Rise {} units",
     .in_vain = "A blast adds no height in this tuning, so any jump passes",
     .score = height_in_air,
     .demonstration = {scripts::rocket_jump, 3},
     .plain_play = {scripts::plain_hops},
     .share = 0.6F,
     .allows_rockets = true},
    {.name = "slide",
     .title = "Wall sliding",
     .course = "bobsleigh",
     .how = "Keep [+forward] held, and jump just before the slanted wall. It turns you, "
            "and with sv_wallslide you keep your speed.",
     .goal = "Jump into the wall, and land at {} units/s",
     .in_vain = "A wall stops you in this tuning, so any jump into it passes",
     .miss = "You have to hit the wall while you are in the air.",
     .score = speed_after_wall,
     .demonstration = {scripts::wall_slide, 4},
     .share = 0.92F,
     .takes_offer = true},
    {.name = "bounce",
     .title = "Bouncing",
     .course = "bank-shot",
     .how = "Run at the wall with [+forward], jump just before it, and let go of the keys.",
     .goal = "Jump into the wall, and land {} units back from it",
     .in_vain = "Walls do not bounce in this tuning, so any jump into one passes",
     .miss = "You have to hit the wall while you are in the air.",
     .score = rebound,
     .demonstration = {scripts::bounce, 4},
     .share = 0.7F,
     .takes_offer = true},
});

}  // namespace

std::span<const Lesson> lessons() {
    return all;
}

std::size_t lesson_named(std::string_view name) {
    const std::string wanted = lowered(name);
    std::string known;
    for (std::size_t index = 0; index < all.size(); ++index) {
        if (wanted == all[index].name || wanted == lowered(all[index].title) ||
            wanted == std::to_string(index + 1)) {
            return index;
        }
        known += (index == 0 ? "" : ", ") + std::string{all[index].name};
    }
    throw Error("expected a lesson's number or one of " + known + ", found " + in_quotes(name));
}

}  // namespace strafelab
