#include "app/subcommands.hpp"

#include "app/demo_commands.hpp"
#include "app/output.hpp"
#include "base/text.hpp"
#include "config/export.hpp"
#include "files/file.hpp"
#include "formats/textures/lookup.hpp"
#include "lab/features/features.hpp"
#include "lab/session/map_choice.hpp"
#include "run/levels.hpp"
#include "run/playback.hpp"
#include "run/splits.hpp"
#include "run/workload.hpp"
#include "run/writer.hpp"
#include "run/zone_file.hpp"
#include "tools/measure/fit.hpp"
#include "tools/solve/skilled_gap.hpp"

#include <fmt/ranges.h>

#include <algorithm>
#include <chrono>
#include <functional>
#include <limits>
#include <map>

namespace strafelab {
namespace {

using Json = nlohmann::ordered_json;

/// Reads runs as the command line changes them, loading each map once.
class RunLoader {
public:
    explicit RunLoader(const Options& options) : options_(options) {
        config_from(options.overrides);
    }

    std::pair<Run, const Level&> load(Run run) {
        if (options_.map) {
            run.map = options_.map;
            run.map_line = 0;
        }
        override_cvars(run, options_.overrides);
        const std::tuple key{run.map, run.mesh_scale, is_built_in_map(run.map) ? run.map_hash : "",
                             zones_for(run) ? zone_file_text(run.zones) : ""};
        auto level = levels_.find(key);
        if (level == levels_.end()) {
            level = levels_.emplace(key, level_for(run, Purpose::simulate)).first;
            print_warnings(warning_lines(level->second));
        }
        check_map_hash(run, level->second);
        print_warnings(std::exchange(run.warnings, {}));
        return {std::move(run), level->second};
    }

private:
    const Options& options_;
    std::map<std::tuple<Options::Path, float, std::string, std::string>, Level> levels_;
};

/// Nanoseconds for each of the `ticks` that `play_all` plays, over about 100,000 of them.
template <class PlayAll>
double time_ticks(std::size_t ticks, PlayAll play_all) {
    const std::size_t passes = 1 + 100000 / ticks;
    const auto start = std::chrono::steady_clock::now();
    for (std::size_t pass = 0; pass < passes; ++pass) {
        play_all();
    }
    const std::chrono::duration<double, std::nano> spent = std::chrono::steady_clock::now() - start;
    return spent.count() / static_cast<double>(passes * ticks);
}

}  // namespace

Config config_from(const Overrides& overrides) {
    Config config{tuning_of(overrides.preset.value_or("default")), {}};
    print_warnings(apply_files_and_assignments(config, overrides, [&config](const Words& words) {
        return run_bind(words, config.bindings, is_lab_command);
    }));
    return config;
}

int run_sim(const Options& options) {
    if (options.runs.size() != 1) {
        throw Error("sim plays one run at a time");
    }
    RunLoader loader{options};
    const std::filesystem::path& file = options.runs.front();
    try {
        // The text is read once to check it and again to play it, so no row is ever kept.
        const std::string text = read_text_file(file, run_limit_mib);
        const RowSource rows = [&](const RowVisitor& visit) { scan_run(text, file, visit); };
        auto [run, level] = loader.load(scan_run(text, file, [](const Row&) {}));
        Splits splits;
        const auto report_laps = [&splits](const GameState& state, const GameEvents& events) {
            splits.follow(state, events);
            if (events.course_finished) {
                put(stderr, lap_text(state.course.time, splits) + "\n");
            }
        };
        simulate_to_text(
            run, rows, level, [](std::string_view piece) { print_out("{}", piece); }, report_laps);
        print_warnings(run.warnings);
    } catch (const std::bad_alloc&) {
        throw too_long_for_memory(file);
    }
    return succeeded;
}

int run_verify(const Options& options) {
    RunLoader loader{options};
    int status = succeeded;
    std::size_t runs = 0;
    std::size_t matches = 0;
    Json all = Json::array();
    for (const std::filesystem::path& file : options.runs) {
        try {
            if (file_type_on_disk(file) == FileType::demo) {
                status = std::max(status, verify_demo(file, options, all));
                continue;
            }
            ++runs;
            const auto [run, level] = loader.load(read_run(file));
            const std::optional<std::string> difference = first_difference(run, level);
            all.push_back({{"file", file.string()},
                           {"matches", !difference},
                           {"difference", difference.value_or("")}});
            if (difference && !options.json) {
                print_out("{}\n", *difference);
            }
            status = std::max(status, difference ? goal_missed : succeeded);
            matches += difference ? 0U : 1U;
        } catch (const Error& error) {
            print_error(error.what());
            status = bad_input;
        }
    }
    if (options.json && !all.empty()) {
        print_json(options.runs.size() == 1 ? all[0] : all);
    } else if (runs > 0) {
        print_out("{} of {} runs match\n", matches, runs);
    }
    return status;
}

int run_convert(const Options& options) {
    const std::filesystem::path& file = options.runs.front();
    if (file_type_on_disk(file) == FileType::demo) {
        return convert_demo(file, options);
    }
    try {
        print_warnings(convert_run(read_text_file(file, run_limit_mib), file,
                                   [](std::string_view piece) { print_out("{}", piece); }));
    } catch (const std::bad_alloc&) {
        throw too_long_for_memory(file);
    }
    return succeeded;
}

int run_bench(const Options& options) {
    using Clock = std::chrono::steady_clock;
    // Long enough to outlast whatever else the machine is doing just then.
    constexpr std::chrono::seconds least_time{3};
    constexpr int least_repeats = 5;

    RunLoader loader{options};
    std::vector<Workload> workloads;
    std::vector<GameWorkload> games;
    std::size_t ticks = 0;
    for (const std::filesystem::path& file : options.runs) {
        const auto [run, level] = loader.load(read_run(file));
        ticks += workloads.emplace_back(workload_of(run, level)).ticks;
        games.emplace_back(run, level);
    }
    if (ticks == 0) {
        throw Error("the runs have no rows to time");
    }
    double best = std::numeric_limits<double>::infinity();
    double best_game = best;
    int repeats = 0;
    for (const auto end = Clock::now() + least_time; repeats < least_repeats || Clock::now() < end;
         ++repeats) {
        best = std::min(best, time_ticks(ticks, [&] {
                            std::for_each(workloads.begin(), workloads.end(), play);
                        }));
        best_game = std::min(best_game, time_ticks(ticks, [&] {
                                 std::for_each(games.begin(), games.end(),
                                               std::mem_fn(&GameWorkload::play));
                             }));
    }

    if (options.json) {
        print_json({{"ns_per_tick", best},
                    {"ns_per_game_tick", best_game},
                    {"runs", workloads.size()},
                    {"ticks", ticks},
                    {"repeats", repeats}});
    } else {
        print_out("ns_per_tick {:.1f}  ({} ticks in {} runs, best of {} repeats)\n", best, ticks,
                  workloads.size(), repeats);
        print_out("ns_per_game_tick {:.1f}\n", best_game);
    }
    return succeeded;
}

int run_check(const Options& options) {
    const Config config = config_from(options.overrides);
    const MapText map = read_map_text(options.map);
    const Level level = open_level(map, Purpose::draw, config.preferences.mesh_scale);
    const std::size_t missing = count_missing_textures(level.render_data, map.files);
    const std::string loss = hull_note(level, config.tuning);
    const MapCounts& counts = level.counts;
    std::vector<std::string> notes = notes_of(level);
    if (options.json) {
        Json warnings = Json::array();
        for (const MapWarning& warning : level.warnings) {
            warnings.push_back({{"line", warning.line}, {"message", warning.message}});
        }
        print_json({{"format", level.format},
                    {"entities", counts.entities},
                    {"brushes", counts.brushes},
                    {"patches", counts.patches},
                    {"models", counts.models},
                    {"faces", counts.faces},
                    {"textures", counts.textures},
                    {"missing_textures", missing},
                    {"warnings", warnings},
                    {"note", fmt::format("{}", fmt::join(notes, ". "))},
                    {"hull_note", loss}});
        return succeeded;
    }
    print_out("format    {}\nentities  {}\nbrushes   {}\npatches   {}\n", level.format,
              counts.entities, counts.brushes, counts.patches);
    print_out("models    {}\nfaces     {}\ntextures  {} ({} missing)\nwarnings  {}\n",
              counts.models, counts.faces, counts.textures, missing, level.warnings.size());
    for (const std::string& warning : warning_lines(level)) {
        print_out("{}\n", warning);
    }
    if (!loss.empty()) {
        notes.push_back(loss);
    }
    for (const std::string& note : notes) {
        print_out("note: {}\n", note);
    }
    return succeeded;
}

int run_maps(const Options& options) {
    Json list = Json::array();
    for (const std::filesystem::path& map : maps_in(options.map.value_or(""))) {
        list.push_back(map.string());
        if (!options.json) {
            print_out("{}\n", one_line(map.string()));
        }
    }
    if (options.json) {
        print_json(list);
    }
    return succeeded;
}

int run_measure(const Options& options) {
    const Config config = config_from(options.overrides);
    Measurer measurer{config.tuning.settings};
    Json json = Json::object();
    const auto report = [&](const FigureInfo& info, std::optional<float> value) {
        json[std::string{info.name}] = value ? Json(tidy(*value)) : Json(nullptr);
        if (!options.json) {
            const std::string metric =
                value ? in_metres(info.figure, *value, config.preferences.metres_per_unit) : "";
            print_out("{}\n", trimmed(fmt::format("{:<18} {:<16} {}", info.name,
                                                  figure_text(value, info), metric)));
        }
    };
    for (const FigureInfo& info : figures) {
        report(info, measurer.measure(info.figure));
    }
    report(skilled_gap_info, skilled_gap(config.tuning.settings));
    if (options.json) {
        print_json(json);
    } else {
        print_warnings(crawl_warnings(config.tuning.settings));
    }
    return succeeded;
}

int run_fit(const Options& options) {
    const Config config = config_from(options.overrides);
    std::vector<Goal> goals;
    for (const std::string& text : options.goals) {
        goals.push_back(parse_goal(text, config.preferences.metres_per_unit));
    }
    const Fit result = fit(config.tuning, goals, options.vary);
    for (const std::string& line : result.report) {
        print_out("// {}\n", line);
    }
    print_out("{}", brief_cfg(result.tuning));
    if (!result.met) {
        print_error("found no values that give these figures within 1%; this is the nearest");
    }
    return result.met ? succeeded : goal_missed;
}

int run_cvars(const Options& options) {
    Config config = config_from(options.overrides);
    if (options.json || options.markdown) {
        print_out("{}", options.json ? cvars_as_json(config) : cvars_as_markdown(config));
        return succeeded;
    }
    for (const Cvar& cvar : cvars_of(config)) {
        print_out("{}\n", describe(cvar));
    }
    return succeeded;
}

int run_export(const Options& options) {
    const Config config = config_from(options.overrides);
    const auto metres =
        options.metres ? std::optional{config.preferences.metres_per_unit} : std::nullopt;
    print_out("{}", export_tuning(config.tuning,
                                  options.json ? ExportFormat::json : ExportFormat::cfg, metres));
    return succeeded;
}

}  // namespace strafelab
