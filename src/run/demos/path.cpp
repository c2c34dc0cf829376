#include "run/demos/path.hpp"

#include "base/text.hpp"
#include "movement/rules/stance.hpp"
#include "run/demos/follower.hpp"
#include "run/demos/reading.hpp"
#include "run/directives.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

namespace strafelab {
namespace {

/// The demo's tuning, with the speeds that its player's keys had, and their usual tick.
Tuning tuning_for(const DemoPart& part) {
    Tuning tuning = part.tuning;
    Settings::Keys most{0.0F, 0.0F, 0.0F};
    std::array<std::size_t, 256> lengths{};
    for (const DemoCommand& command : part.commands) {
        most = {std::max(most.forward_speed, std::abs(command.forward)),
                std::max(most.side_speed, std::abs(command.side)),
                std::max(most.up_speed, std::abs(command.up))};
        lengths[command.milliseconds] += command.milliseconds > 0 ? 1 : 0;
    }
    Settings::Keys& keys = tuning.settings.keys;
    keys = {most.forward_speed > 0.0F ? most.forward_speed : keys.forward_speed,
            most.side_speed > 0.0F ? most.side_speed : keys.side_speed,
            most.up_speed > 0.0F ? most.up_speed : keys.up_speed};
    if (const auto usual = std::ranges::max_element(lengths) - lengths.begin(); usual > 0) {
        set_from_demo(tuning, "tick_rate", std::round(1000.0F / static_cast<float>(usual)));
    }
    return tuning;
}

const DemoCommand* command_of(const DemoFrame& frame, const DemoPart& part) {
    return frame.command >= 0 && frame.command < std::ssize(part.commands)
               ? &part.commands[static_cast<std::size_t>(frame.command)]
               : nullptr;
}

Command keys_in(const DemoCommand& command, const Settings::Keys& speeds) {
    return {.forward = command.forward / speeds.forward_speed,
            .side = command.side / speeds.side_speed,
            .jump = command.jump,
            .crouch = command.crouch,
            .up = command.up / speeds.up_speed};
}

/// The length of the commands that led to a frame. It is 0 if they are not all known.
double seconds_played(const DemoPart& part, std::size_t index) {
    constexpr int most_commands = 64;
    const DemoFrame& frame = part.frames[index];
    const int first = part.frames[index - 1].command + 1;
    if (first <= 0 || command_of(frame, part) == nullptr ||
        frame.command - first >= most_commands || frame.disturbance == Disturbance::lost_commands) {
        return 0.0;
    }
    int milliseconds = 0;
    for (int command = first; command <= frame.command; ++command) {
        milliseconds += part.commands[static_cast<std::size_t>(command)].milliseconds;
    }
    return milliseconds / 1000.0;
}

/// A quick guess at the keys between two frames, for showing. follow_quake.cpp and
/// follow_quake3.cpp make the thorough one.
Command guessed_keys(Follower& follower, const DemoFrame& from, const DemoFrame& to,
                     const Command& last, bool has_direction) {
    constexpr unsigned no_key = 8;
    const Ground ground = follower.terrain.grounds_for(from, from)[0];
    const Player start = follower.player_at(from, ground);
    Command best;
    float least_error = std::numeric_limits<float>::max();
    for (unsigned direction = 0; direction <= no_key; ++direction) {
        if (has_direction && direction != no_key && direction != to.arena.key_direction) {
            continue;
        }
        Command keys = direction == no_key ? Command{} : keys_toward(direction);
        keys.jump = has_direction ? (to.arena.move_flags & 2U) != 0
                                  : to.velocity.z > from.velocity.z + 150.0F;
        keys.crouch = to.crouched;
        keys.yaw = from.yaw + 0.75F * shortest_turn(from.yaw, to.yaw);
        keys.milliseconds =
            std::clamp(static_cast<float>(1000.0 * (to.time - from.time)), 1.0F, 50.0F);
        Player player = start;
        follower.play(player, keys, ground);
        // A coarse velocity would make the guess flicker, so a change of keys must be well shown.
        const bool is_change = keys.forward != last.forward || keys.side != last.side;
        const float error =
            horizontal_length(player.velocity - centre(StateBox{to, follower.part}.velocities)) +
            (is_change ? 0.5F * follower.part.velocity_precision.step + 0.01F : 0.0F);
        best = error < least_error ? keys : best;
        least_error = std::min(least_error, error);
    }
    return best;
}

/// The keys for each frame; none are held where they are not known.
std::vector<Command> keys_of(const Demo& demo, const DemoPart& part, const Settings& settings) {
    const bool guesses = demo.format == DemoFormat::quake || demo.format == DemoFormat::quake3;
    Follower follower{part, settings, nullptr};
    std::vector<Command> keys(part.frames.size());
    for (std::size_t index = 0; index < keys.size(); ++index) {
        const DemoFrame& frame = part.frames[index];
        if (const DemoCommand* command = command_of(frame, part)) {
            keys[index] = keys_in(*command, settings.keys);
        } else if (guesses && index > 0 && frame.disturbance < Disturbance::teleport &&
                   frame.velocity != zero_vector) {
            keys[index] = guessed_keys(follower, part.frames[index - 1], frame, keys[index - 1],
                                       demo.format == DemoFormat::quake3);
        }
    }
    return keys;
}

/// Positions that were not sampled at ticks are noisy, so the velocity is taken over a few.
void estimate_velocities(std::vector<PathPoint>& path) {
    constexpr double reach = 0.02;
    constexpr std::size_t most_points = 4;
    for (std::size_t index = 0; index < path.size(); ++index) {
        std::size_t first = index;
        std::size_t last = index;
        while (first > 0 && !path[first].teleported && index - first < most_points &&
               path[index].time - path[first].time < reach) {
            --first;
        }
        while (last + 1 < path.size() && !path[last + 1].teleported && last - index < most_points &&
               path[last].time - path[index].time < reach) {
            ++last;
        }
        const auto seconds = static_cast<float>(path[last].time - path[first].time);
        path[index].velocity =
            first == last
                ? zero_vector
                : glm::clamp((path[last].origin - path[first].origin) / seconds, -1e4F, 1e4F);
    }
}

bool stands_on_level(const PathPoint& point, const Level& level) {
    constexpr float rising = 180.0F;
    const Box feet{{-15.0F, -15.0F, -origin_height}, {15.0F, 15.0F, 0.0F}};
    const Hit below =
        level.still().sweep({point.origin + upward, point.origin - 1.5F * upward, feet});
    return point.velocity.value_or(zero_vector).z < rising && below.fraction < 1.0F &&
           is_floor(below.normal);
}

/// A hop may touch the ground between two frames. The frame before counts as its landing.
void mark_hops(std::vector<PathPoint>& path) {
    for (std::size_t index = 1; index + 1 < path.size(); ++index) {
        const float rise_before = path[index].origin.z - path[index - 1].origin.z;
        const float rise_after = path[index + 1].origin.z - path[index].origin.z;
        const float later_speed =
            path[std::min(index + 2, path.size() - 1)].velocity.value_or(zero_vector).z;
        if (rise_before < 0.0F && rise_after > 0.0F && later_speed > 150.0F &&
            !path[index].teleported && !path[index + 1].teleported && !path[index - 1].on_ground &&
            !path[index + 1].on_ground) {
            path[index].on_ground = true;
        }
    }
}

std::string vector_text(glm::vec3 vector) {
    return fmt::format("{} {} {}", number_text(vector.x), number_text(vector.y),
                       number_text(vector.z));
}

}  // namespace

Timeline timeline_of(const Demo& demo, const DemoPart& part, std::shared_ptr<const Level> level) {
    const Tuning tuning = tuning_for(part);
    const std::vector<Command> keys = keys_of(demo, part, tuning.settings);
    std::vector<PathPoint> path;
    path.reserve(part.frames.size());
    for (std::size_t index = 0; index < part.frames.size(); ++index) {
        const DemoFrame& frame = part.frames[index];
        const double step = index == 0 ? 1.0 : frame.time - part.frames[index - 1].time;
        // A .qwd's times are those at which its packets came, which may be several at once.
        const double played =
            index > 0 && demo.format == DemoFormat::qwd ? seconds_played(part, index) : 0.0;
        const double seconds = played > 0.0 ? played : step;
        const bool is_teleport = frame.disturbance == Disturbance::teleport && index > 0 &&
                                 glm::distance(frame.origin, part.frames[index - 1].origin) > 32.0F;
        if (seconds >= 1e-4) {
            path.push_back({(path.empty() ? 0.0 : path.back().time) + seconds, frame.origin,
                            frame.pitch, frame.yaw, frame.velocity, frame.on_ground.value_or(false),
                            frame.crouched, is_teleport, keys[index]});
        }
    }
    if (!part.has_velocity) {
        estimate_velocities(path);
    }
    if (!part.frames.front().on_ground) {
        for (PathPoint& point : path) {
            point.on_ground = stands_on_level(point, *level);
        }
    }
    mark_hops(path);
    return {demo.source, std::move(path), tuning, std::move(level)};
}

Run run_of(const Demo& demo, const DemoPart& part, const std::filesystem::path& map) {
    constexpr float absent = std::numeric_limits<float>::quiet_NaN();
    const Tuning tuning = tuning_for(part);
    Run run{.source = demo.source, .map = map, .has_up_and_msec = true};
    set_opening_cvars(run, tuning);
    run.directives.push_back({Directive::Kind::start, vector_text(part.frames[0].origin)});
    run.directives.push_back({Directive::Kind::velocity, vector_text(part.frames[0].velocity)});
    const std::vector<Command> keys = keys_of(demo, part, tuning.settings);
    for (std::size_t index = 0; index < part.frames.size(); ++index) {
        const DemoFrame& frame = part.frames[index];
        const DemoCommand* const sent = command_of(frame, part);
        const double played = index > 0 ? seconds_played(part, index)
                                        : (sent != nullptr ? sent->milliseconds / 1000.0 : 0.0);
        const double seconds =
            played > 0.0 || index == 0 ? played : frame.time - part.frames[index - 1].time;
        Command command = keys[index];
        command.pitch = frame.pitch;
        command.yaw = frame.yaw;
        command.milliseconds = std::clamp(static_cast<float>(std::round(seconds * 1e5) / 100.0),
                                          1.0F, longest_command);
        const glm::vec3 velocity = part.has_velocity ? frame.velocity : glm::vec3{absent};
        const float ground = frame.on_ground ? static_cast<float>(*frame.on_ground) : absent;
        run.rows.push_back({{command, sent != nullptr && sent->fire},
                            {frame.origin.x, frame.origin.y, frame.origin.z, velocity.x, velocity.y,
                             velocity.z, ground, absent, absent}});
    }
    return run;
}

}  // namespace strafelab
