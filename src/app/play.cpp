#include "app/game_window.hpp"
#include "app/output.hpp"
#include "app/subcommands.hpp"
#include "base/text.hpp"
#include "files/file_type.hpp"
#include "files/saving.hpp"
#include "lab/features/courses.hpp"
#include "lab/features/demos.hpp"
#include "lab/features/features.hpp"
#include "lab/features/map_presets.hpp"
#include "lab/features/racing.hpp"
#include "lab/features/recorder.hpp"
#include "lab/session/map_choice.hpp"

#include <csignal>
#include <cstdlib>
#include <thread>

namespace strafelab {
namespace {

volatile std::sig_atomic_t asked_to_stop = 0;

/// Ctrl-C, a closed terminal and SIGTERM all end the game in good order, so a recording is saved.
void catch_stop_signals() {
    const auto stop = [](int /*signal*/) { asked_to_stop = 1; };
    std::signal(SIGINT, stop);
    std::signal(SIGTERM, stop);
#ifdef SIGHUP
    if (std::signal(SIGHUP, stop) == SIG_IGN) {
        std::signal(SIGHUP, SIG_IGN);  // As `nohup` left it.
    }
#endif
}

/// A file to watch or to race: a run, or one part of a game's demo.
struct Recording {
    Recording(const Options::Path& file, const Options& options) {
        if (file && file_type_on_disk(*file) == FileType::demo) {
            demo = read_demo(*file);
            part = choose_part(*demo, options.part);
        } else if (file) {
            run = read_run(*file);
        }
    }

    /// Throws `Error` if a demo's map is not to be found.
    [[nodiscard]] Options::Path map() const {
        if (!demo) {
            return run ? run->map : std::nullopt;
        }
        const std::string& name = demo->parts[part].map;
        if (Options::Path found = find_map_for_demo(demo->source, name)) {
            return found;
        }
        throw Error(fmt::format(
            "{}: its map {} was not found. Put that beside the demo, or give it with --map",
            one_line(demo->source), in_quotes(name + ".bsp")));
    }

    std::optional<Run> run;
    std::optional<Demo> demo;
    std::size_t part = 0;
};

/// Reads every file that the command line names, so that bad input is refused before a window
/// opens.
std::unique_ptr<Lab> set_up_lab(const Options& options) {
    Profile profile{default_profile_folder(), is_lab_command};
    Notices notices;
    const Config stored = profile.load_config(notices);
    Config config = stored;
    if (options.overrides.preset) {
        script_for(config, profile.config_commands(config, notices))
            .run({"preset", *options.overrides.preset});
    }
    notices.complain(apply_files_and_assignments(config, options.overrides,
                                                 profile.config_commands(config, notices)));

    Recording watched{options.replay, options};
    Recording raced{options.ghost, options};
    std::optional<Run>& replay = watched.run;
    const std::optional<Run>& names_map = options.replay ? replay : raced.run;
    Options::Path map = options.map ? options.map : (options.replay ? watched : raced).map();

    std::vector<std::filesystem::path> choices;
    std::error_code ignored;
    const bool is_folder = map && std::filesystem::is_directory(*map, ignored);
    if (map && (file_type_on_disk(*map) == FileType::archive || is_folder) && !options.replay &&
        !options.ghost && !options.screenshot) {
        choices = maps_in(*map);
    }
    if (choices.size() == 1) {
        map = choices.front();
    }
    const bool must_choose = choices.size() > 1;
    const float mesh_scale = names_map ? names_map->mesh_scale : config.preferences.mesh_scale;
    auto lab = std::make_unique<Lab>(profile, stored, config,
                                     OpenMap{must_choose ? std::nullopt : map,
                                             mesh_scale,
                                             names_map ? names_map->map_hash : "",
                                             {},
                                             names_map ? zones_for(*names_map) : std::nullopt},
                                     std::move(notices), all_features());
    if (lab->tuner.playing() != stored.tuning || options.overrides.preset) {
        lab->feature<MapPresets>().keep_present_tuning();
        lab->feature<Courses>().keep_present_tuning();
    }
    if (must_choose) {
        lab->offer_maps(std::move(choices));
    }
    lab->session.map().report_problems(lab->notices);
    if (replay) {
        Overrides overrides = options.overrides;
        if (const auto saved = profile.presets().find(overrides.preset.value_or(""))) {
            overrides.preset.reset();
            overrides.files.insert(overrides.files.begin(), *saved);
        }
        if (override_cvars(*replay, overrides)) {
            drop_results(*replay);  // The user wants to see what other cvars make of its commands.
        }
        OpenMap its_map = lab->session.map().at_scale(replay->mesh_scale);
        lab->watch(std::move(*replay), std::move(its_map));
    }
    if (watched.demo) {
        const OpenMap its_map = lab->session.map();
        lab->feature<Demos>().watch(std::move(*watched.demo), watched.part, &its_map);
    }
    if (raced.run) {
        lab->feature<Racing>().race({std::move(*raced.run), lab->session.map().shared_level()});
    } else if (raced.demo) {
        lab->feature<Demos>().race(*raced.demo, raced.part);
    }
    if (options.record) {
        lab->feature<Recorder>().start(*options.record);
    }
    if (options.screenshot) {
        require_writable(*options.screenshot, ".png");
    }
    return lab;
}

int finish_recording(Lab& lab) {
    lab.notices = {};
    lab.feature<Recorder>().stop();
    const auto& notices = lab.notices.all();
    if (notices.empty() || notices.front().kind != Notice::Kind::problem) {
        return succeeded;
    }
    for (const Notice& notice : notices) {
        print_error(notice.text);
    }
    return bad_input;
}

/// Saves the recording and the settings however the game ends: by an exception, or by the `exit`
/// that Xlib calls when the window is destroyed or the display goes away.
class SaveOnExit {
public:
    explicit SaveOnExit(Lab& lab) {
        unsaved = &lab;
        std::atexit(save_or_report);
    }
    ~SaveOnExit() { save_or_report(); }
    SaveOnExit(const SaveOnExit&) = delete;
    SaveOnExit& operator=(const SaveOnExit&) = delete;

    /// Returns the exit status.
    static int save_now() {
        Lab* const lab = std::exchange(unsaved, nullptr);
        if (lab == nullptr) {
            return succeeded;
        }
        try {
            lab->save();
        } catch (const Error& error) {
            print_error(error.what());
            finish_recording(*lab);
            return bad_input;
        }
        return finish_recording(*lab);
    }

private:
    static void save_or_report() {
        try {
            save_now();
        } catch (const std::exception& error) {
            print_error(error.what());
        }
    }

    static inline Lab* unsaved = nullptr;
};

}  // namespace

int run_game(const Options& options) {
    catch_stop_signals();
    const std::unique_ptr<Lab> lab = set_up_lab(options);
    for (const Notice& notice : lab->notices.all()) {
        if (notice.kind != Notice::Kind::news) {
            print_warnings({notice.text});
        }
    }
    GameWindow game{*lab, {options.width, options.height}, options.screenshot.has_value()};
    if (options.screenshot) {
        game.take_screenshot(*options.screenshot);
        return finish_recording(*lab);
    }
    lab->remember_map();
    const SaveOnExit save_on_exit{*lab};
    while (!lab->wants_quit && asked_to_stop == 0) {
        game.frame();
        std::this_thread::sleep_until(game.next_frame_at());
    }
    return SaveOnExit::save_now();
}

}  // namespace strafelab
