#include "lab/profile/own_presets.hpp"

#include "base/text.hpp"
#include "config/config.hpp"
#include "cvars/presets.hpp"
#include "files/saving.hpp"

#include <fmt/format.h>

#include <algorithm>

namespace strafelab {
namespace {

std::optional<Tuning> readable_tuning(const std::filesystem::path& file, Notices& problems) {
    std::optional<Tuning> tuning;
    problems.attempt([&] { tuning = read_tuning(file, problems); });
    return tuning;
}

/// What to add to the name of a preset's file to make it a backup.
std::string_view backup_suffix_for(const std::filesystem::path& file) {
    Notices problems;
    return readable_tuning(file, problems) && problems.all().empty() ? backup_suffix
                                                                     : unreadable_suffix;
}

}  // namespace

Tuning read_tuning(const std::filesystem::path& file, Notices& notices) {
    Config config;
    Script script = script_for(config);
    script.run_file(file);
    notices.complain(script.warnings());
    return config.tuning;
}

std::vector<std::string> OwnPresets::names() const {
    std::vector<std::string> names;
    for (const std::filesystem::path& file : files_in(folder_, ".cfg")) {
        names.push_back(file.stem().string());
    }
    return names;
}

std::map<std::string, Tuning> OwnPresets::all() const {
    std::map<std::string, Tuning> all;
    for (const std::filesystem::path& file : files_in(folder_, ".cfg")) {
        Notices ignored;  // Choosing it will say what is wrong.
        if (const std::optional<Tuning> tuning = readable_tuning(file, ignored)) {
            all.emplace(one_line(file.stem().string()), *tuning);
        }
    }
    return all;
}

std::optional<std::filesystem::path> OwnPresets::find(std::string_view name) const {
    for (const std::filesystem::path& file : files_in(folder_, ".cfg")) {
        if (lowered(file.stem().string()) == lowered(name) && !is_built_in_preset(name)) {
            return file;
        }
    }
    return std::nullopt;
}

std::vector<PresetBackup> OwnPresets::backups() const {
    std::vector<PresetBackup> backups;
    for (const std::filesystem::path& file : kept_files_in(folder_)) {
        Notices ignored;
        backups.push_back({file.stem().stem().string(), file, readable_tuning(file, ignored)});
    }
    return backups;
}

std::filesystem::path OwnPresets::require(std::string_view name) const {
    const std::optional<std::filesystem::path> file = find(name);
    if (!file) {
        throw Error(is_built_in_preset(name) ? in_quotes(name) + " is a built-in preset"
                                             : "you have no preset " + in_quotes(name));
    }
    return *file;
}

std::filesystem::path OwnPresets::file_for(std::string_view name) const {
    const std::string plain = lowered(name);
    if (plain.empty() || plain.size() > 64 ||
        plain.find_first_not_of("abcdefghijklmnopqrstuvwxyz0123456789_-") != std::string::npos) {
        throw Error("a preset's name is up to 64 letters, digits, - and _; found " +
                    in_quotes(name));
    }
    if (is_built_in_preset(plain)) {
        throw Error(in_quotes(name) + " is a built-in preset; choose another name");
    }
    return find(plain).value_or(folder_ / (plain + ".cfg"));
}

bool OwnPresets::save(std::string_view name, const Tuning& tuning) const {
    const std::filesystem::path file = file_for(name);
    make_folder_for(file);
    return save_file(file, brief_cfg(tuning), backup_suffix_for(file)).has_value();
}

void OwnPresets::rename(std::string_view from, std::string_view to) const {
    const std::filesystem::path old_file = require(from);
    const std::filesystem::path new_file = file_for(to);
    if (new_file != old_file) {
        if (is_there(new_file)) {
            throw Error("you have a preset " + in_quotes(to) + " already");
        }
        move_file(old_file, new_file);
    }
}

void OwnPresets::remove(std::string_view name) const {
    const std::filesystem::path file = require(name);
    move_file(file, unused_name(std::filesystem::path{file} += backup_suffix_for(file), ""));
}

std::string OwnPresets::restore(std::string_view name) const {
    const std::vector<PresetBackup> all = backups();
    const auto backup = std::ranges::find_if(all, [name](const PresetBackup& one) {
        return lowered(one.name) == lowered(name) || one.file.filename() == name;
    });
    if (backup == all.end()) {
        throw Error("there is no replaced or deleted preset " + in_quotes(name));
    }
    if (find(backup->name)) {
        remove(backup->name);
    }
    move_file(backup->file, folder_ / (backup->name + ".cfg"));
    return one_line(backup->name);
}

void OwnPresets::back_up_set(char letter, const Tuning& tuning, Notices& notices) const {
    const auto has_it = [&tuning](const auto& preset) { return preset.second == tuning; };
    if (tuning == tuning_of(tuning.preset) || std::ranges::any_of(all(), has_it) ||
        std::ranges::count(backups(), std::optional{tuning}, &PresetBackup::tuning) > 0) {
        return;
    }
    const std::string name = lowered(fmt::format("set-{}", letter));
    const std::filesystem::path file =
        unused_name(folder_ / fmt::format("{}.cfg{}", name, backup_suffix), "");
    make_folder_for(file);
    write_file(file, brief_cfg(tuning));
    notices.tell(fmt::format("Your earlier set {} is kept as {}, to restore in the Files tab",
                             letter, name));
}

}  // namespace strafelab
