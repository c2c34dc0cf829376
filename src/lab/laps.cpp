#include "lab/laps.hpp"

#include "base/box.hpp"
#include "base/maths.hpp"
#include "base/text.hpp"
#include "game/game_scene.hpp"
#include "run/playback.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

namespace strafelab {
namespace {

/// A lap is kept from the tick after its clock started, so to play it says nothing of the start.
bool sets_off_from_start(const Playback& lap, const Level& level) {
    const Player& player = lap.state().player;
    const Settings& settings = lap.tuning().settings;
    // The start was last touched two ticks ago. A wall may have slowed the player since, and a
    // step or a crouch may have changed their height.
    const float speed = std::max(glm::length(player.velocity), settings.ground.max_speed);
    const float reach = 2.0F * speed * tick_length(settings) + 1.0F;
    const Box box = player_box(settings, player.crouched);
    const Box lately = grown(box, {reach, reach, reach + box.max.z - box.min.z});

    SceneCache cache{level.bodies};
    const GameScene scene{level, lap.state(), cache, settings.model};
    const auto touches_start = [&](const Box& around) {
        return std::ranges::any_of(level.race.marks, [&](const CourseMark& mark) {
            return mark.role == CourseMark::Role::start &&
                   scene.touch_of(level.entities[mark.entity].zone,
                                  {player.origin, player.origin, around});
        });
    };
    const auto is_near = [&](const Spot& spot) {
        return horizontal_length(spot.origin - player.origin) < reach;
    };
    const auto leads_here = [&](const Entity& entity) {
        return entity.teleport && is_near(entity.teleport->destination);
    };
    const bool was_teleported =
        std::any_of(level.entities.begin(), level.entities.end(), leads_here);

    switch (level.race.start) {
    case Race::Start::on_leaving_zone:
        return !touches_start(box) && (was_teleported || touches_start(lately));
    case Race::Start::on_first_move:
        return was_teleported || level.has_volumes ||
               std::any_of(level.spawns.begin(), level.spawns.end(), is_near);
    default:
        return level.race.start == Race::Start::by_starting_gun;
    }
}

bool still_replays(const Run& lap, const Level& level) {
    Playback playback{lap, level};
    if (!sets_off_from_start(playback, level) || first_difference(lap, level)) {
        return false;
    }
    bool finished = false;
    while (!playback.done()) {
        finished = playback.advance().course_finished;
    }
    return finished && std::abs(playback.state().course.time - lap.lap_time.value_or(0.0)) < 1e-4;
}

}  // namespace

Run read_lap(const std::filesystem::path& file) {
    Run lap = read_run(file);
    const auto has_origin = [](const Row& row) {
        return !std::isnan(row.results[0] + row.results[1] + row.results[2]);
    };
    if (!lap.lap_time || lap.rows.empty() ||
        !std::all_of(lap.rows.begin(), lap.rows.end(), has_origin)) {
        throw Error(one_line(file.string()) + ": expected a lap-time, and rows with x, y and z");
    }
    return lap;
}

std::optional<Run> fastest_that_replays(std::span<const std::filesystem::path> files,
                                        const OpenMap& map, double seconds) {
    std::optional<Run> fastest;
    for (const std::filesystem::path& file : files) {
        try {
            Run lap = read_lap(file);
            if (lap.lap_time >= seconds) {
                continue;
            }
            if (still_replays(lap, map.level())) {
                seconds = lap.lap_time.value_or(seconds);
                fastest = std::move(lap);
            }
        } catch (const Error&) {
            continue;  // Its own map will say what is wrong with it, if anything is.
        }
    }
    return fastest;
}

}  // namespace strafelab
