#include "app/options.hpp"

#include "app/subcommands.hpp"
#include "base/text.hpp"
#include "cvars/presets.hpp"
#include "files/file_type.hpp"

#include <CLI/CLI.hpp>
#include <fmt/format.h>

#include <cmath>

namespace strafelab {
namespace {

/// Paths go through strings: CLI11 would read a `path` only up to its first space.
template <class Store>
CLI::Option* add_each(CLI::App& app, const std::string& name, const std::string& type,
                      const std::string& help, Store store) {
    const auto store_all = [store](const std::vector<std::string>& values) {
        std::for_each(values.begin(), values.end(), store);
    };
    return app.add_option_function<std::vector<std::string>>(name, store_all, help)
        ->type_name(type)
        ->allow_extra_args(!name.starts_with('-'));
}

template <class Field>
CLI::Option* add_one(CLI::App& app, const std::string& name, const std::string& type,
                     const std::string& help, Field& field) {
    const auto store = [&field](const std::string& value) { field = value; };
    return app.add_option_function<std::string>(name, store, help)->type_name(type);
}

/// Such as "default, quake or doom".
std::string preset_choices() {
    const std::vector<std::string_view> names = preset_names();
    std::string text{names.front()};
    for (std::size_t i = 1; i < names.size(); ++i) {
        text += i + 1 < names.size() ? ", " : " or ";
        text += names[i];
    }
    return text;
}

void add_cvar_options(CLI::App& app, Overrides& overrides) {
    add_one(app, "--preset", "NAME", preset_choices(), overrides.preset);
    add_each(app, "--exec", "FILE.cfg", "Run a config after the preset; repeatable",
             [&overrides](const std::string& file) { overrides.files.emplace_back(file); });
    add_each(app, "--set", "CVAR=VALUE", "Set a cvar after that; repeatable",
             [&overrides](const std::string& text) { overrides.assignments.push_back(text); });
}

void set_size(Options& options, const std::string& text) {
    constexpr float largest = 16384.0F;
    const std::size_t cross = lowered(text).find('x');
    const auto side = [&text](std::string_view digits) {
        const float pixels = parse_number<float>(digits).value_or(0.0F);
        if (pixels < 16.0F || pixels > largest || pixels != std::floor(pixels)) {
            throw Error("--size: expected WIDTHxHEIGHT, each from 16 to 16384, found " +
                        in_quotes(text));
        }
        return static_cast<int>(pixels);
    };
    options.height = side(cross == std::string::npos ? "" : text.substr(cross + 1));
    options.width = side(text.substr(0, cross));
}

void add_game_options(CLI::App& app, Options& options, std::vector<std::string>& files) {
    app.add_option(
           "file", files,
           fmt::format(
               "A map to play ({}), a run or demo to watch, or a .cfg or exported JSON to exec",
               map_endings))
        ->type_name("FILE");
    add_cvar_options(app, options.overrides);
    app.add_option_function<std::string>(
           "--size", [&options](const std::string& text) { set_size(options, text); },
           "The window's size")
        ->type_name("WxH");
    add_one(app, "--record", "RUN.csv", "Record the play; a changed map goes on in RUN-2.csv",
            options.record);
    add_one(app, "--replay", "RUN.csv", "Watch a run or demo, and take over at any tick",
            options.replay);
    add_one(app, "--ghost", "RUN.csv", "Race a run or demo", options.ghost);
    add_one(app, "--map", "MAP", "The map for a demo or run, in place of the one that it names",
            options.map);
    add_one(app, "--screenshot", "FILE.png", "Save the first settled frame and exit",
            options.screenshot);
}

void refuse_game_options(const CLI::App& app) {
    for (const char* name : {"file", "--size", "--record", "--replay", "--ghost", "--screenshot"}) {
        if (app.count(name) > 0 && !app.get_subcommands().empty()) {
            throw CLI::ValidationError(name, "is for the game, and not for a subcommand");
        }
    }
}

/// Reports a mistyped subcommand, which would otherwise be taken for a map.
void check_map_argument(const CLI::App& app, const std::filesystem::path& map) {
    std::error_code ignored;
    if (!map.has_extension() && !map.has_parent_path() && !std::filesystem::exists(map, ignored)) {
        std::vector<std::string_view> names{"--help"};
        for (const CLI::App* subcommand : app.get_subcommands({})) {
            names.emplace_back(subcommand->get_name());
        }
        throw Error(in_quotes(map.string()) + " is no map file and no subcommand" +
                    suggestion(map.string(), names));
    }
}

/// Takes a file by its kind, as one that is dropped on the program's icon must be.
void take_file(const CLI::App& app, const std::filesystem::path& file, Options& options) {
    const FileType type = file_type_on_disk(file);
    if (type == FileType::config) {
        options.overrides.files.push_back(file);
        return;
    }
    check_map_argument(app, file);
    const bool is_run = type == FileType::run || type == FileType::demo;
    Options::Path& place = is_run ? options.replay : options.map;
    if (place) {
        throw Error(one_line(file.string()) + ": the game opens one " + (is_run ? "run" : "map") +
                    " at a time, and already has " + one_line(place->string()));
    }
    place = file;
}

/// A number from `least` to `most`; for a count, a whole one, which may be written as 5e6.
template <class Number, class Field>
CLI::Option* add_number(CLI::App& app, const std::string& name, const std::string& help,
                        double least, double most, Field& field) {
    const auto store = [=, &field](const std::string& text) {
        const double number = parse_number<double>(plain_number(text)).value_or(-1.0);
        const bool is_count = std::is_integral_v<Number>;
        if (number < least || number > most || (is_count && number != std::floor(number))) {
            throw Error(fmt::format("{}: expected a {}number from {} to {}, found {}", name,
                                    is_count ? "whole " : "", least, most, in_quotes(text)));
        }
        field = static_cast<Number>(number);
    };
    return app.add_option_function<std::string>(name, store, help)->type_name("N");
}

CLI::App& add_demo_options(CLI::App& app, PartChoice& part) {
    add_one(app, "--player", "NAME", "Which of a demo's players, by name or slot", part.player);
    add_number<int>(app, "--level", "Which of a demo's levels", 1, 1e6, part.level);
    return app;
}

CLI::App& add_search_options(CLI::App& app, Options& options, const std::string& usual_length) {
    Options::Search& search = options.search;
    add_one(app, "map", "MAP", "A map, or 'demo'", options.map)->required();
    add_one(app, "--from", "X,Y,Z", "Start at rest here, and not at the spawn point", search.from);
    add_each(app, "--without", "NAME", "Keep off the entities of this name or class; repeatable",
             [&search](const std::string& name) { search.without.push_back(name); });
    app.add_option_function<std::string>(
           "--skill", [&search](const std::string& name) { search.skill = skill_named(name); },
           "walk, jump, strafe (the default) or rocket")
        ->type_name("SKILL");
    CLI::Option* seconds =
        add_number<double>(app, "--seconds", "How long to search; by default, " + usual_length,
                           0.001, 1e6, search.seconds);
    add_number<std::uint64_t>(app, "--ticks",
                              "Search this many ticks instead, so that a seed has one answer", 1,
                              1e15, search.ticks)
        ->excludes(seconds);
    add_number<std::uint64_t>(app, "--seed", "Another seed searches in another order", 0, 1e15,
                              search.seed);
    add_number<std::size_t>(app, "--threads", "One for each core by default", 1, 1024,
                            search.threads);
    add_number<std::size_t>(
        app, "--memory",
        fmt::format("The most MiB that the search keeps; {} by default", usual_memory_mib), 8,
        65536, search.memory_mib);
    return app;
}

void add_survey_options(CLI::App& app, Options::Search& search) {
    add_one(app, "--picture", "FILE.svg", "Draw the floors and targets from above", search.picture);
    add_one(app, "--proofs", "FOLDER", "Write a run for each target, skip and trap", search.proofs);
    app.add_flag("--all", search.lists_all, "List ammunition and spawn points too");
    add_each(app, "--require", "GOAL",
             "Fail unless all of these are reached; 'all' is every target",
             [&search](const std::string& goal) { search.required.push_back(goal); });
    add_each(app, "--forbid", "GOAL", "Fail if any of these is reached",
             [&search](const std::string& goal) { search.forbidden.push_back(goal); });
    app.add_flag("--forbid-traps", search.forbids_traps, "Fail if there is a trap");
    app.add_flag("--forbid-skips", search.forbids_skips, "Fail if there is a skip");
}

void add_subcommands(CLI::App& app, Options& options) {
    const auto add = [&](const char* name, const char* help,
                         int (*command)(const Options&)) -> CLI::App& {
        CLI::App& sub = *app.add_subcommand(name, help);
        sub.callback([&options, command] { options.command = command; });
        add_cvar_options(sub, options.overrides);
        return sub;
    };
    const auto with_json = [&options](CLI::App& sub) -> CLI::App& {
        sub.add_flag("--json", options.json, "Print JSON");
        return sub;
    };
    const auto add_runs = [&options](CLI::App& sub) {
        add_one(sub, "--map", "MAP", "Play on this map and not on the file's own", options.map);
        add_each(sub, "run", "RUN.csv", "Run files", [&options](const std::string& file) {
            options.runs.emplace_back(file);
        })->required();
    };
    add_runs(
        add("sim", "Play a run's commands with no window, and print it with its results", run_sim));
    add_runs(add_demo_options(
        with_json(add("verify",
                      "Play runs and compare them with their own results, or follow demos",
                      run_verify)),
        options.part));
    CLI::App& convert =
        *app.add_subcommand("convert", "Print a run in the newest format, or a demo as a run");
    add_demo_options(convert, options.part).callback([&options] { options.command = run_convert; });
    add_one(convert, "--map", "MAP", "The map to name in a demo's run", options.map);
    convert
        .add_option_function<std::string>(
            "run", [&options](const std::string& file) { options.runs = {file}; },
            "A run file or a demo")
        ->type_name("FILE")
        ->required();
    add_runs(with_json(add("bench", "Time the movement on runs", run_bench)));
    add_one(with_json(add("check", "Load a map and report what it holds", run_check)), "map", "MAP",
            "A .map, .bsp or mesh, which may be in an archive: pak.pk3/maps/a.bsp", options.map)
        ->required();
    add_one(with_json(add("maps", "List the maps in an archive or folder", run_maps)), "archive",
            "ARCHIVE", "A .pk3 or .pak file, or a folder", options.map)
        ->required();
    CLI::App& route = add_search_options(
        add("route", "Search for a way to a goal, and print it as a run", run_route), options,
        std::to_string(route_seconds));
    add_one(route, "--to", "GOAL", "X,Y,Z, an entity's name or class, 'exit' or 'finish'",
            options.search.to)
        ->required();
    add_each(route, "--via", "X,Y,Z", "Pass this point on the way; repeatable, in order",
             [&options](const std::string& point) { options.search.via.push_back(point); });
    add_survey_options(
        add_search_options(with_json(add("reach", "Survey what a player can get to", run_reach)),
                           options, "until the search has settled"),
        options.search);
    with_json(add("measure", "Measure top speed, stops, jumps and ledges", run_measure));

    CLI::App& fit = add("fit", "Find the cvars that give the figures you want", run_fit);
    fit.add_option("goal", options.goals, "Figures as 'measure' names them")
        ->type_name("FIGURE=VALUE")
        ->required();
    fit.add_option("--vary", options.vary, "The cvars that may change")
        ->type_name("CVAR,...")
        ->delimiter(',')
        ->allow_extra_args(false);

    with_json(add("cvars", "List every cvar", run_cvars))
        .add_flag("--markdown", options.markdown, "Print the reference page");
    with_json(add("export", "Print the tuning as a .cfg file", run_export))
        .add_flag("--metres", options.metres, "Give lengths in metres, at lab_scale");
}

}  // namespace

std::optional<Options> parse_options(int argc, const char* const* argv) {
    Options options;
    options.command = run_game;
    CLI::App app{"A first-person movement sandbox. Without a subcommand it opens the game.",
                 "strafelab"};
    app.set_version_flag("--version", "strafelab " STRAFELAB_VERSION);
    app.require_subcommand(0, 1);
    std::vector<std::string> files;
    add_game_options(app, options, files);
    add_demo_options(app, options.part);
    add_subcommands(app, options);
    try {
        app.parse(argc, argv);
        refuse_game_options(app);
        for (const std::string& file : files) {
            take_file(app, file, options);
        }
    } catch (const CLI::Success& request) {
        app.exit(request);
        return std::nullopt;
    } catch (const CLI::ParseError& error) {
        throw Error(one_line(error.what()) + "; see --help");
    }
    return options;
}

}  // namespace strafelab
