// Following a demo that holds the player's commands: QuakeWorld's and Half-Life's.

#include "run/demos/follower.hpp"

#include <algorithm>

namespace strafelab {
namespace {

/// A power of two above any command's speed, so that dividing by it rounds nothing.
constexpr float key_scale = 32768.0F;

Command played_as(const DemoCommand& sent, Model model) {
    const bool is_rounded = model == Model::quakeworld;
    return {.forward = sent.forward / key_scale,
            .side = sent.side / key_scale,
            .jump = sent.jump,
            .crouch = sent.crouch,
            .pitch = is_rounded ? sent_angle(sent.pitch) : sent.pitch,
            .yaw = is_rounded ? sent_angle(sent.yaw) : sent.yaw,
            .up = sent.up / key_scale,
            .milliseconds = static_cast<float>(sent.milliseconds)};
}

/// The commands between two frames; none if they are not all there.
std::span<const DemoCommand> commands_between(const DemoFrame& from, const DemoFrame& to, int shift,
                                              const DemoPart& part) {
    constexpr int most = 64;
    const int first = from.command + shift + 1;
    const int count = to.command - from.command;
    if (first < 0 || count <= 0 || count > most || first + count > std::ssize(part.commands)) {
        return {};
    }
    return std::span{part.commands}.subspan(static_cast<std::size_t>(first),
                                            static_cast<std::size_t>(count));
}

std::size_t exact_steps(const DemoPart& part, std::span<const DemoFrame> frames, int shift) {
    Follower follower{part, part.tuning.settings, nullptr};
    follow_commands(follower, frames, shift);
    return follower.report.exact;
}

}  // namespace

void follow_commands(Follower& follower, std::span<const DemoFrame> frames, int shift) {
    follower.settings.keys = {key_scale, key_scale, key_scale};
    Player player =
        follower.player_at(frames[0], follower.terrain.grounds_for(frames[0], frames[0])[0]);
    for (std::size_t index = 1; index < frames.size(); ++index) {
        const DemoFrame& from = frames[index - 1];
        DemoFrame to = frames[index];
        const std::span<const DemoCommand> commands =
            commands_between(from, to, shift, follower.part);
        if (commands.empty()) {
            to.disturbance = std::max(to.disturbance, Disturbance::lost_commands);
        }
        follower.use_cvars_of(to);
        const StateBox box{to, follower.part};
        const Player before = player;
        std::optional<Ground> best_ground;
        for (const Ground& ground : follower.terrain.grounds_for(from, to)) {
            Player tried = before;
            for (const DemoCommand& command : commands) {
                if (command.milliseconds > 0) {
                    follower.play(tried, played_as(command, follower.settings.model), ground);
                }
            }
            if (!best_ground || box.error_of(tried) < box.error_of(player)) {
                player = tried;
                best_ground = ground;
            }
        }
        const Fit fit = box.fit_of(player);
        follower.count(from, to, fit);
        if (fit == Fit::close && follower.part.origin_precision.step == 0.0F &&
            commands.size() == 1) {
            // Exact positions tell the velocity's fraction, which the file leaves out.
            const float seconds =
                static_cast<float>(std::max<int>(commands[0].milliseconds, 1)) / 1000.0F;
            player.velocity += (to.origin - player.origin) / seconds;
        }
        if (fit != Fit::exact && best_ground) {
            follower.correct(player, to, *best_ground);
        }
        auto* const memory = std::get_if<detail::QuakeWorldMemory>(&player.memory.game);
        if (memory != nullptr && to.disturbance == Disturbance::teleport && fit == Fit::off &&
            horizontal_length(to.velocity) > 290.0F && follower.settings.variants.teleport_pause) {
            memory->water_jump = 0.7F;  // As a teleporter leaves it.
        }
    }
}

void match_commands_to_frames(DemoPart& part) {
    constexpr std::size_t few = 1500;
    constexpr std::size_t many = 10000;
    const auto first = std::ranges::find_if(part.frames, [](const DemoFrame& frame) {
        return horizontal_length(frame.velocity) > 100.0F;
    });
    const std::span<const DemoFrame> moving{
        first == part.frames.end() ? part.frames.begin() : first, part.frames.end()};
    const std::span<const DemoFrame> sample = moving.first(std::min(moving.size(), few));
    int best_shift = 0;
    Precision::Rounding best_rounding = part.origin_precision.rounding;
    std::size_t most_exact = 0;
    for (const auto rounding : {Precision::Rounding::toward_zero, Precision::Rounding::nearest}) {
        part.origin_precision.rounding = rounding;
        for (const int shift : {0, 1, -1, 2, -2, 3, -3}) {
            if (const std::size_t exact = exact_steps(part, sample, shift); exact > most_exact) {
                most_exact = exact;
                best_shift = shift;
                best_rounding = rounding;
            }
        }
    }
    part.origin_precision.rounding = best_rounding;
    for (DemoFrame& frame : part.frames) {
        frame.command += best_shift;
        if (frame.command >= 0 && frame.command < std::ssize(part.commands)) {
            frame.pitch = part.commands[static_cast<std::size_t>(frame.command)].pitch;
            frame.yaw = part.commands[static_cast<std::size_t>(frame.command)].yaw;
        }
    }

    const std::span<const DemoFrame> longer = moving.first(std::min(moving.size(), many));
    const std::size_t without_fix = exact_steps(part, longer, 0);
    bool& has_fix = part.tuning.settings.variants.landing_fix;
    has_fix = true;
    has_fix = exact_steps(part, longer, 0) > without_fix;
}

}  // namespace strafelab
