#include "lab/profile.hpp"

#include "base/text.hpp"
#include "cvars/presets.hpp"
#include "files/file.hpp"
#include "files/saving.hpp"
#include "lab/bind_command.hpp"

#include <fmt/chrono.h>
#include <fmt/core.h>

#include <algorithm>
#include <cstdlib>
#include <ctime>
#include <tuple>

namespace strafelab {
namespace {

namespace fs = std::filesystem;

std::vector<fs::path> files_in(const fs::path& folder, std::string_view extension) {
    std::vector<fs::path> files;
    std::error_code error;
    for (fs::directory_iterator entry{folder, error}; !error && entry != fs::directory_iterator{};
         entry.increment(error)) {
        if (lowered(entry->path().extension().string()) == extension) {
            files.push_back(entry->path());
        }
    }
    std::sort(files.begin(), files.end());
    return files;
}

/// Keeps aside a file that it would replace and cannot read in full.
void save_tuning(const fs::path& file, const Tuning& tuning) {
    Notices problems;
    try {
        if (is_there(file)) {
            std::ignore = read_tuning(file, problems);
        }
    } catch (const Error& error) {
        problems.complain(error.what());
    }
    if (!problems.all().empty() && !keep_aside(file)) {
        throw Error(problems.all().front().text);
    }
    make_folder_for(file);
    write_file(file, brief_cfg(tuning));
}

}  // namespace

Tuning read_tuning(const fs::path& file, Notices& notices) {
    Config config;
    Script script = script_for(config);
    script.run_file(file);
    notices.complain(script.warnings());
    return config.tuning;
}

fs::path default_profile_folder() {
    for (const auto& [variable, below] : {std::pair{"XDG_CONFIG_HOME", ""},
#ifdef _WIN32
                                          {"APPDATA", ""},
#endif
                                          {"HOME", ".config"}}) {
        const char* const value = std::getenv(variable);
        if (value != nullptr && fs::path{value}.is_absolute()) {
            return fs::path{value} / below / "strafelab";
        }
    }
    return ".strafelab";
}

Config Profile::load_config(Notices& notices) {
    const fs::path file = folder_ / "settings.cfg";
    Config config;
    if (!is_there(file)) {
        return config;
    }
    std::vector<std::string> problems;
    try {
        Script script = script_for(
            config, [&config](const Words& words) { return run_bind(words, config.bindings); });
        script.run_file(file);
        problems = script.warnings();
    } catch (const Error& error) {
        problems = {error.what()};
    }
    if (!problems.empty()) {
        const std::optional<fs::path> kept = keep_aside(file);
        settings_are_safe_ = kept.has_value();
        notices.complain(problems);
        notices.complain(kept ? "Your settings file was kept as " + kept->string()
                              : "Settings will not be saved over it.");
        if (kept) {
            save_config(config);  // What could be read carries on.
        }
    }
    return config;
}

void Profile::save_config(Config config) const {
    if (!settings_are_safe_) {
        return;
    }
    std::string text = "// Written by strafelab. Edit it only while the game is closed.\n" +
                       brief_cfg(config.tuning);
    Preferences defaults;
    for (const Assignment& change : differences(cvars_of(defaults), cvars_of(config.preferences))) {
        text += fmt::format("{} {}\n", change.name, change.value);
    }
    make_folder_for(folder_ / "settings.cfg");
    write_file(folder_ / "settings.cfg", text + bindings_cfg(config.bindings));
}

std::optional<Tuning> Profile::load_set_b(Notices& notices) const {
    const fs::path file = folder_ / "set-b.cfg";
    try {
        return is_there(file) ? std::optional{read_tuning(file, notices)} : std::nullopt;
    } catch (const Error& error) {
        notices.complain(error.what());
        return std::nullopt;
    }
}

void Profile::save_set_b(const Tuning& tuning) const {
    save_tuning(folder_ / "set-b.cfg", tuning);
}

std::vector<std::string> Profile::preset_names() const {
    std::vector<std::string> names;
    for (const fs::path& file : files_in(folder_ / "presets", ".cfg")) {
        names.push_back(file.stem().string());
    }
    return names;
}

std::map<std::string, Tuning> Profile::presets() const {
    std::map<std::string, Tuning> all;
    for (const fs::path& file : files_in(folder_ / "presets", ".cfg")) {
        try {
            Notices ignored;
            all.emplace(one_line(file.stem().string()), read_tuning(file, ignored));
        } catch (const Error&) {
            continue;  // Choosing it will say why.
        }
    }
    return all;
}

std::optional<fs::path> Profile::find_preset(std::string_view name) const {
    for (const fs::path& file : files_in(folder_ / "presets", ".cfg")) {
        if (lowered(file.stem().string()) == lowered(name) && !is_built_in_preset(name)) {
            return file;
        }
    }
    return std::nullopt;
}

void Profile::save_preset(std::string_view name, const Tuning& tuning) const {
    const std::string plain = lowered(name);
    if (plain.empty() || plain.size() > 64 ||
        plain.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_-") != std::string::npos) {
        throw Error("a preset's name is up to 64 letters, digits, - and _; found " +
                    in_quotes(name));
    }
    if (is_built_in_preset(plain)) {
        throw Error(in_quotes(name) + " is a built-in preset; choose another name");
    }
    save_tuning(find_preset(plain).value_or(folder_ / "presets" / (plain + ".cfg")), tuning);
}

std::vector<fs::path> Profile::recent_maps() const {
    std::vector<fs::path> maps;
    try {
        const std::string text = read_text_file(folder_ / "recent.txt", 1);
        for (std::string_view rest = text; !rest.empty();) {
            if (const std::string_view line = take_line(rest); !line.empty()) {
                maps.emplace_back(line);
            }
        }
    } catch (const Error&) {
        keep_aside(folder_ / "recent.txt");  // If there is one yet.
    }
    return maps;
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

fs::path Profile::best_run(std::string_view map_hash, const Tuning& tuning) const {
    return folder_ / "times" / fmt::format("{}-{}.csv", map_hash, movement_hash(tuning));
}

}  // namespace strafelab
