#include "lab/profile/profile.hpp"

#include "base/text.hpp"
#include "files/file.hpp"
#include "files/saving.hpp"
#include "run/levels.hpp"

#include <fmt/chrono.h>
#include <fmt/format.h>

#include <algorithm>
#include <ctime>
#include <utility>

namespace strafelab {
namespace {

namespace fs = std::filesystem;

/// The lines of a small file, without the empty ones. Throws `Error`.
std::vector<std::string> read_lines(const fs::path& file) {
    std::vector<std::string> lines;
    const std::string text = read_text_file(file, 1);
    for (std::string_view rest = text; !rest.empty();) {
        if (const std::string_view line = take_line(rest); !line.empty()) {
            lines.emplace_back(line);
        }
    }
    return lines;
}

fs::path map_preset_file(const fs::path& profile, const fs::path& map) {
    return profile / "map-presets" / (map_stem(map) + ".txt");
}

std::string settings_text(Config config) {
    std::string text = "// Written by strafelab. Edit it only while the game is closed.\n" +
                       brief_cfg(config.tuning);
    Preferences defaults;
    for (const Assignment& change : differences(cvars_of(defaults), cvars_of(config.preferences))) {
        text += fmt::format("{} {}\n", change.name, change.value);
    }
    return text + bindings_cfg(config.bindings);
}

/// As much of a .cfg file of the profile as can be read.
struct StoredConfig {
    StoredConfig(fs::path from, IsCommand is_command)
        : file(std::move(from)), exists(is_there(file)) {
        Script script = script_for(config, [&](const Words& words) {
            return run_bind(words, config.bindings, is_command);
        });
        script.skip_bad_statements();
        try {
            if (exists) {
                script.run_file(file);
                problems = script.warnings();
                text = read_text_file(file, 4);
            }
        } catch (const Error& error) {
            problems = script.warnings();
            problems.emplace_back(error.what());
        }
    }

    [[nodiscard]] std::string_view suffix() const {
        return problems.empty() ? backup_suffix : unreadable_suffix;
    }

    /// The old file is kept unless it is `expected`, which is how the game would have written it.
    void replace(const std::string& expected, const std::string& wanted, Notices& notices) const {
        make_folder_for(file);
        if (problems.empty() && text == expected) {
            write_file(file, wanted);
        } else if (const auto kept = save_file(file, wanted, suffix())) {
            notices.tell("Rewrote " + file.filename().string() + kept_note(kept));
        }
    }

    fs::path file;
    bool exists;
    std::string text;
    Config config;
    std::vector<std::string> problems;
};

}  // namespace

Script::Commands Profile::config_commands(Config& config, Notices& notices) const {
    return [own = presets(), is_command = is_command_, &config, &notices](const Words& words) {
        if (words[0] == "preset" && words.size() == 2) {
            const std::optional<fs::path> file = own.find(words[1]);
            config.own_preset = file ? one_line(file->stem().string()) : "";
            config.tuning = file ? read_tuning(*file, notices) : config.tuning;
            return file.has_value();
        }
        if (const auto file = words[0] == "reset" ? own.find(config.own_preset) : std::nullopt) {
            return reset_to(config, {read_tuning(*file, notices)}, words);
        }
        return run_bind(words, config.bindings, is_command);
    };
}

Config Profile::load_config(Notices& notices) const {
    const StoredConfig stored{folder_ / "settings.cfg", is_command_};
    if (!stored.problems.empty()) {
        notices.complain(stored.problems);
        notices.attempt([&] { change_config([](Config&) {}, notices); });
    }
    return stored.config;
}

void Profile::change_config(const std::function<void(Config&)>& change, Notices& notices) const {
    const StoredConfig stored{folder_ / "settings.cfg", is_command_};
    Config config = stored.config;
    change(config);
    if (config != stored.config || !stored.problems.empty()) {
        stored.replace(settings_text(stored.config), settings_text(config), notices);
    }
}

std::optional<Tuning> Profile::load_set_b(Notices& notices) const {
    const StoredConfig stored{folder_ / "set-b.cfg", is_command_};
    notices.complain(stored.problems);
    return stored.exists ? std::optional{stored.config.tuning} : std::nullopt;
}

void Profile::save_set_b(const Tuning& tuning, Notices& notices) const {
    const StoredConfig stored{folder_ / "set-b.cfg", is_command_};
    stored.replace(brief_cfg(stored.config.tuning), brief_cfg(tuning), notices);
}

std::optional<TuningHistory> Profile::load_history(Notices& notices) const {
    const fs::path file = folder_ / "history.json";
    try {
        return is_there(file) ? std::optional{TuningHistory{read_text_file(file, 4), file.string()}}
                              : std::nullopt;
    } catch (const Error& error) {
        notices.complain(error.what() + kept_note(keep_aside(file)));
        return std::nullopt;
    }
}

void Profile::save_history(const TuningHistory& history) const {
    make_folder_for(folder_ / "history.json");
    write_file(folder_ / "history.json", history.json());
}

std::vector<fs::path> Profile::kept_files() const {
    std::vector<fs::path> files;
    for (const fs::path& folder : {folder_, folder_ / "runs", folder_ / "times"}) {
        std::ranges::move(kept_files_in(folder), std::back_inserter(files));
    }
    return files;
}

std::vector<fs::path> Profile::recent_maps() const {
    try {
        const std::vector<std::string> lines = read_lines(folder_ / "recent.txt");
        return {lines.begin(), lines.end()};
    } catch (const Error&) {
        keep_aside(folder_ / "recent.txt");  // If there is one yet.
        return {};
    }
}

void Profile::remember_map(const fs::path& map) const {
    constexpr std::size_t most_remembered = 12;
    const fs::path whole = fs::absolute(map).lexically_normal();
    std::vector<fs::path> maps = recent_maps();
    std::erase(maps, whole);
    maps.insert(maps.begin(), whole);
    maps.resize(std::min(maps.size(), most_remembered));
    std::string text;
    for (const fs::path& path : maps) {
        text += one_line(path.string()) + "\n";
    }
    make_folder_for(folder_ / "recent.txt");
    write_file(folder_ / "recent.txt", text);
}

std::set<std::string> Profile::school_marks(Notices& notices) const {
    const fs::path file = folder_ / "school.txt";
    if (!is_there(file)) {
        return {};
    }
    std::set<std::string> marks;
    try {
        for (const std::string& line : read_lines(file)) {
            marks.insert(lowered(trimmed(line)));
        }
    } catch (const Error& error) {
        notices.complain_once(error.what() + kept_note(keep_aside(file)));
    }
    marks.erase("");
    return marks;
}

void Profile::add_school_marks(std::set<std::string> marks, Notices& notices) const {
    marks.merge(school_marks(notices));
    std::string text;
    for (const std::string& mark : marks) {
        text += mark + "\n";
    }
    make_folder_for(folder_ / "school.txt");
    write_file(folder_ / "school.txt", text);
}

fs::path Profile::zone_file(const fs::path& map, std::string_view map_hash) const {
    std::error_code ignored;
    const std::string folder_hash =
        text_hash(is_built_in_map(map)
                      ? ""
                      : fs::absolute(map, ignored).lexically_normal().parent_path().string());
    const fs::path folder = folder_ / "zones" / ("map-" + map_stem(map));
    for (const std::string& name : Files::folder(folder).list("")) {
        if (name.ends_with(".json") &&
            (name.starts_with(folder_hash) || contains(name, map_hash))) {
            return folder / name;
        }
    }
    return folder / fmt::format("{}-{}.json", folder_hash, map_hash);
}

std::string Profile::preset_for(const fs::path& map) const {
    const fs::path file = map_preset_file(folder_, map);
    const std::vector<std::string> lines =
        is_there(file) ? read_lines(file) : std::vector<std::string>{};
    return lines.empty() ? "" : lowered(trimmed(lines.front()));
}

void Profile::set_preset_for(const fs::path& map, std::string_view preset) const {
    const fs::path file = map_preset_file(folder_, map);
    make_folder_for(file);
    write_file(file, std::string{preset} + "\n");
}

std::vector<fs::path> Profile::recordings() const {
    std::vector<fs::path> files = files_in(folder_ / "runs", ".csv");
    std::reverse(files.begin(), files.end());
    return files;
}

fs::path Profile::new_recording() const {
    const fs::path stem =
        folder_ / "runs" / fmt::format("{:%Y-%m-%d_%H%M%S}", fmt::localtime(std::time(nullptr)));
    make_folder_for(stem);
    return unused_name(stem, ".csv");
}

fs::path Profile::best_run(std::string_view map_hash, const Tuning& tuning,
                           const LapCategory& category) const {
    std::string middle = category.text();
    std::ranges::replace(middle, ' ', '-');
    return folder_ / "times" /
           fmt::format("{}-{}{}{}.csv", map_hash, middle, middle.empty() ? "" : "-",
                       movement_hash(tuning));
}

std::vector<fs::path> Profile::best_runs() const {
    return files_in(folder_ / "times", ".csv");
}

std::vector<fs::path> Profile::best_runs(const Tuning& tuning) const {
    const std::string tail = "-" + movement_hash(tuning);
    std::vector<fs::path> files = best_runs();
    std::erase_if(files,
                  [&](const fs::path& file) { return !file.stem().string().ends_with(tail); });
    return files;
}

}  // namespace strafelab
