#include "run/timeline.hpp"

#include "base/maths.hpp"
#include "base/text.hpp"
#include "run/directives.hpp"
#include "run/levels.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cassert>
#include <cmath>
#include <utility>

namespace strafelab {
namespace {

constexpr std::size_t ticks_per_keyframe = 512;

/// A tick that moves the player this much farther than their speed explains is a teleport.
constexpr float shortest_teleport = 64.0F;

void check_points(const std::string& source, std::span<const PathPoint> path) {
    if (path.empty()) {
        throw Error(one_line(source) + ": has no path to show");
    }
    for (std::size_t i = 0; i < path.size(); ++i) {
        const PathPoint& point = path[i];
        const glm::vec3 sum = point.origin + point.velocity.value_or(zero_vector);
        if (!std::isfinite(point.time + double{sum.x + sum.y + sum.z + point.pitch + point.yaw}) ||
            (i > 0 && point.time <= path[i - 1].time)) {
            throw Error(fmt::format("{}: point {}: expected finite numbers and a later time",
                                    one_line(source), i + 1));
        }
    }
}

Run run_without_rows(std::string source, const Tuning& tuning) {
    Run run{.source = std::move(source)};
    set_opening_cvars(run, tuning);
    return run;
}

/// How the level differs from the one that the run was recorded on, to begin a sentence with.
std::string map_difference(const Run& run, const Level& level) {
    if (!is_same_map(run.map, run.map_hash, level)) {
        return "it was recorded on " + map_name(run.map) + ", and ";
    }
    return run.map_hash.empty() || level.has_hash(run.map_hash) ? "" : "the map has changed, and ";
}

Player player_at_point(const PathPoint& point, glm::vec3 estimated_velocity) {
    return {point.origin, point.velocity.value_or(estimated_velocity), point.on_ground,
            point.crouched};
}

}  // namespace

Timeline::Timeline(Run run, std::shared_ptr<const Level> level)
    : level_(std::move(level)),
      run_(std::make_unique<Run>(std::move(run))), now_{Playback{*run_, *level_}} {
    if (play_through()) {
        check_map_hash(*run_, *level_);
        std::ranges::copy(now_.playback.warnings(), std::back_inserter(run_->warnings));
    } else {
        run_->warnings.push_back(fmt::format(
            "{}: {}from tick {} this run no longer plays as recorded, so its recorded path is "
            "shown",
            one_line(source()), map_difference(*run_, *level_), tick()));
        seek(0);
        form_ = Form::recorded_run;
        play_through();
    }
    seek(0);
}

Timeline::Timeline(std::string source, std::vector<PathPoint> path, const Tuning& tuning,
                   std::shared_ptr<const Level> level)
    : level_(std::move(level)),
      run_(std::make_unique<Run>(run_without_rows(std::move(source), tuning))),
      path_(std::move(path)), form_(Form::points), now_{Playback{*run_, *level_}} {
    check_points(run_->source, path_);
    now_.playback.set_player(player_at_point(path_.front(), zero_vector));
    play_through();
    seek(0);
}

bool Timeline::play_through() {
    const bool may_leave_path =
        form_ == Form::simulated && std::ranges::any_of(run_->rows, has_origin, &Row::results);
    keyframes_ = {now_};
    track_ = {};
    splits_ = {};
    lap_began_.reset();
    if (form_ == Form::points) {
        track_.add(0.0, snapshot(), input().command, {}, tuning().settings);
    }
    while (!done()) {
        const GameEvents events = advance();
        if (may_leave_path &&
            differing_column(now_.playback.results(), run_->rows[tick() - 1].results)) {
            return false;
        }
        track_.add(tick_seconds(), snapshot(), input().command, events, tuning().settings);
        const HeldKeys& keys = track_.samples().back().keys;
        has_keys_ = has_keys_ || keys.forward != 0 || keys.side != 0 || keys.jump;
        if (!lap_began_) {
            const Course& course = snapshot().game.course;
            splits_.follow(snapshot().game, events);
            lap_began_ =
                events.course_finished ? std::optional{time() - course.time} : std::nullopt;
            lap_seconds_ = events.course_finished ? course.time : 0.0;
        }
        if (tick() % ticks_per_keyframe == 0) {
            keyframes_.push_back(now_);
        }
    }
    return true;
}

void Timeline::seek(std::size_t tick) {
    tick = std::min(tick, length());
    assert(tick / ticks_per_keyframe < keyframes_.size());
    now_ = keyframes_[tick / ticks_per_keyframe];
    while (now_.tick < tick) {
        advance();
    }
}

GameEvents Timeline::advance() {
    assert(!done());
    ++now_.tick;
    const GameEvents events = form_ == Form::simulated      ? now_.playback.advance()
                              : form_ == Form::recorded_run ? play_recorded_row()
                                                            : go_to_point();
    now_.time += tick_seconds();
    now_.cheats.follow(snapshot().game, events);
    return events;
}

Input Timeline::input() const {
    if (form_ != Form::points) {
        return now_.playback.input();
    }
    const PathPoint& point = path_[tick()];
    Command command = point.keys;
    command.pitch = point.pitch;
    command.yaw = point.yaw;
    command.milliseconds =
        std::clamp(static_cast<float>(1000.0 * tick_seconds()), 1.0F, longest_command);
    return {command};
}

double Timeline::tick_seconds() const {
    if (path_.size() < 2) {
        return tick_length(with_length_of(now_.playback.input().command, tuning().settings));
    }
    const std::size_t end = std::max<std::size_t>(tick(), 1);
    return path_[end].time - path_[end - 1].time;
}

GameEvents Timeline::play_recorded_row() {
    const Player before = snapshot().game.player;
    GameEvents events = now_.playback.advance();
    const Player& simulated = snapshot().game.player;
    const Results& results = run_->rows[tick() - 1].results;
    Player player = with_results(simulated, results);

    // The file does not mark teleports, and today's rules may have made one that it does not have.
    const auto seconds = static_cast<float>(tick_seconds());
    const float speed = std::max(glm::length(before.velocity), glm::length(player.velocity));
    const bool was_placed =
        glm::distance(before.origin, player.origin) > shortest_teleport + speed * seconds ||
        (events.placed_facing &&
         glm::distance(simulated.origin, player.origin) < shortest_teleport);
    events.teleported = was_placed && (events.teleported || !events.placed_facing);
    events.placed_facing = was_placed ? std::optional{input().command.yaw} : std::nullopt;
    events.moves.displaced = zero_vector;

    const bool lacks_velocity = std::isnan(results[3] + results[4] + results[5]);
    if (lacks_velocity && !was_placed && has_origin(results) && tick() > 1 &&
        has_origin(run_->rows[tick() - 2].results)) {
        player.velocity = (player.origin - before.origin) / seconds;
        player = with_results(player, results);
    }
    now_.playback.set_player(player);
    return events;
}

GameEvents Timeline::go_to_point() {
    const PathPoint& from = path_[tick() - 1];
    const PathPoint& to = path_[tick()];
    const float falling_speed = -snapshot().game.player.velocity.z;
    const glm::vec3 travelled = to.teleported ? zero_vector : to.origin - from.origin;
    const Player recorded = player_at_point(to, glm::dvec3{travelled} / tick_seconds());
    now_.playback.advance(input());
    Player player = snapshot().game.player;
    if (to.teleported || player.crouched != recorded.crouched) {
        player = recorded;
    }
    player.origin = recorded.origin;
    player.velocity = recorded.velocity;
    player.on_ground = recorded.on_ground;
    now_.playback.set_player(player);

    GameEvents events;
    if (to.teleported) {
        events.teleported = true;
        events.placed_facing = to.yaw;
    } else if (to.on_ground != from.on_ground) {
        events.moves.jumped = from.on_ground && travelled.z > 0.0F;
        events.moves.landed = to.on_ground;
        events.moves.landing_speed = to.on_ground ? std::max(falling_speed, 0.0F) : 0.0F;
    }
    return events;
}

}  // namespace strafelab
