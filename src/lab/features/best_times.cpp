#include "lab/features/best_times.hpp"

#include "base/box.hpp"
#include "base/maths.hpp"
#include "base/text.hpp"
#include "game/game_scene.hpp"
#include "level/zone_entities.hpp"
#include "run/playback.hpp"

#include <algorithm>
#include <cmath>
#include <set>
#include <tuple>
#include <utility>

namespace strafelab {
namespace {

std::optional<BestTime> best_time_in(const std::filesystem::path& file) {
    try {
        Run lap = read_lap(file);
        // A time is still ranked under its preset after a rule has been corrected.
        std::erase_if(lap.directives,
                      [](const Directive& line) { return line.migrates.has_value(); });
        return BestTime{file,
                        lap.map,
                        lap.map_hash,
                        opening_tuning(lap),
                        lap.lap_time.value_or(0.0),
                        lap.lap_category,
                        hash_with_zones("", lap.zones)};
    } catch (const Error&) {
        return std::nullopt;  // The error is reported when its own map is played.
    }
}

/// A saved lap begins on the tick after its clock started, so replaying it does not show whether
/// the start is still where it was. This checks that.
bool begins_at_start(const Playback& lap, const Level& level) {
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

    switch (level.race.start_of(lap.state().course.track)) {
    case Race::Start::on_leaving_zone:
        return !touches_start(box) && (was_teleported || touches_start(lately));
    case Race::Start::on_first_move:
        return was_teleported || level.has_volumes ||
               std::any_of(level.spawns.begin(), level.spawns.end(), is_near);
    default:
        return level.race.start == Race::Start::by_starting_gun;
    }
}

bool finishes_on_time(const Run& lap, Playback playback) {
    bool finished = false;
    while (!playback.done()) {
        finished = playback.advance().course_finished;
    }
    return finished && std::abs(playback.state().course.time - lap.lap_time.value_or(0.0)) < 1e-4;
}

/// Whether the map allows a recorded tick, given what today's rules make of the same tick. A
/// corrected rule changes a tick a little; a new wall, or a floor, pad or teleporter that is gone,
/// changes much.
bool map_allows(const Player& recorded, const Player& simulated, const Settings& settings,
                const Collider& scene) {
    constexpr float farthest_off = 32.0F;
    constexpr float most_speed_gained = 300.0F;
    const glm::vec3 origin = recorded.origin;
    const Box box = player_box(settings, recorded.crouched);
    const glm::vec3 below = origin - (settings.ground.step_height + 2.0F) * upward;
    const Hit floor = scene.sweep({origin + upward, below, box});
    return glm::distance(origin, simulated.origin) < farthest_off &&
           glm::length(recorded.velocity) < glm::length(simulated.velocity) + most_speed_gained &&
           !scene.sweep({origin, origin, grown(box, glm::vec3{-1.0F})}).starts_solid &&
           (!recorded.on_ground || floor.starts_solid || floor.fraction < 1.0F);
}

/// For a lap that does not replay exactly: follows its recorded path, to tell a corrected rule from
/// a change to the map that is in its way. Today's rules may reach the finish one tick off.
bool path_is_open(const Run& lap, Playback playback, const Level& level) {
    SceneCache cache{level.bodies};
    for (const Row& row : lap.rows) {
        if (playback.advance().course_finished) {
            return playback.tick() + 1 >= lap.rows.size();
        }
        const Settings& settings = playback.tuning().settings;
        const Player recorded = with_results(playback.state().player, row.results);
        if (!map_allows(recorded, playback.state().player, settings,
                        GameScene{level, playback.state(), cache, settings.model})) {
            return false;
        }
        playback.set_player(recorded);
    }
    return playback.advance(lap.rows.back().input).course_finished;
}

bool is_still_possible(const Run& lap, const Level& level) {
    const Playback start{lap, level};
    return begins_at_start(start, level) &&
           (first_difference(lap, level) ? path_is_open(lap, start, level)
                                         : finishes_on_time(lap, start));
}

}  // namespace

std::vector<BestTime> BestTimes::list(const Profile& profile, const Tuner& tuner,
                                      const OpenMap& map) {
    std::vector<BestTime> times;
    std::error_code ignored;
    for (const std::filesystem::path& file : profile.best_runs()) {
        const std::optional<BestTime>& read =
            read_[file].of(std::filesystem::last_write_time(file, ignored),
                           [&file] { return best_time_in(file); });
        if (!read) {
            continue;
        }
        BestTime& time = times.emplace_back(*read);
        const bool is_same = map.level().has_hash(time.map_hash);
        time.is_of_open_map = is_same || time.map_file == map.file() ||
                              std::filesystem::equivalent(time.map_file.value_or(""),
                                                          map.file().value_or(""), ignored);
        time.map_name =
            (is_built_in_map(time.map_file) ? map_stem(time.map_file) : map_name(time.map_file)) +
            (time.is_of_open_map && !is_same ? ", before an edit" : "");
        time.tuning_name = tuner.title_of(time.tuning);
        if (time.category != LapCategory{}) {
            time.tuning_name += " (" + time.category.text() + ")";
        }
    }
    std::ranges::sort(times, {}, [](const BestTime& time) {
        return std::tuple{!time.is_of_open_map, time.map_name, time.seconds};
    });
    // A time that 1.0 or 1.1 saved keeps its own file when it is beaten. Only the faster is listed.
    std::set<std::string> tunings;
    std::erase_if(times, [&](const BestTime& time) {
        return map.level().has_hash(time.map_hash) &&
               !tunings.insert(movement_hash(time.tuning) + time.category.text() + time.zones_hash)
                    .second;
    });
    return times;
}

Run read_lap(const std::filesystem::path& file) {
    Run lap = read_run(file);
    if (!lap.lap_time || lap.rows.empty() ||
        !std::ranges::all_of(lap.rows, has_origin, &Row::results)) {
        throw Error(one_line(file.string()) + ": expected a lap-time, and rows with x, y and z");
    }
    return lap;
}

std::optional<Run> fastest_possible_lap(std::span<const std::filesystem::path> files,
                                        const OpenMap& map, const LapCategory& category,
                                        double seconds) {
    std::optional<Run> fastest;
    for (const std::filesystem::path& file : files) {
        try {
            Run lap = read_lap(file);
            if (lap.lap_time >= seconds || lap.lap_category != category) {
                continue;
            }
            if (is_still_possible(lap, map.level())) {
                seconds = lap.lap_time.value_or(seconds);
                fastest = std::move(lap);
            }
        } catch (const Error&) {
            continue;  // It may be of another map. If not, `Records` reports the error.
        }
    }
    return fastest;
}

}  // namespace strafelab
