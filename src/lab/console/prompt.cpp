#include "lab/console/prompt.hpp"

#include "base/text.hpp"
#include "cvars/presets.hpp"
#include "files/file.hpp"
#include "lab/console/commands.hpp"
#include "lab/session/map_choice.hpp"

#include <algorithm>

namespace strafelab {
namespace {

std::vector<std::string> paths_like(std::string_view typed) {
    const std::string folder{typed.substr(0, typed.rfind('/') + 1)};
    std::vector<std::string> paths;
    if (const std::filesystem::path archive = file_on_disk(typed); archive != typed) {
        try {
            for (const std::filesystem::path& map : maps_in(archive)) {
                paths.push_back(map.generic_string());
            }
        } catch (const Error&) {
            return {};
        }
        return paths;
    }
    std::error_code error;
    for (std::filesystem::directory_iterator entry{folder.empty() ? "." : folder, error};
         !error && entry != std::filesystem::directory_iterator{}; entry.increment(error)) {
        std::error_code ignored;
        paths.push_back(
            folder + entry->path().filename().string() +
            (entry->is_directory(ignored) || file_type_by_name(entry->path()) == FileType::archive
                 ? "/"
                 : ""));
    }
    return paths;
}

std::vector<std::string> candidates(Lab& lab, const std::string& verb, std::string_view typed) {
    const Cvars table = cvars_of(lab.config());
    const ConsoleCommand* command = find_command(lab.commands, verb);
    if (command != nullptr && contains(command->arguments, "FILE")) {
        return paths_like(typed);
    }
    if (const Cvar* cvar = find_cvar(table, verb)) {
        return {cvar->choices.begin(), cvar->choices.end()};
    }
    std::vector<std::string> names;
    if (verb == "renamepreset" || verb == "deletepreset") {
        return lab.profile.presets().names();
    }
    if (verb == "preset") {
        names = lab.profile.presets().names();
        for (const std::string_view name : preset_names()) {
            names.emplace_back(name);
        }
        return names;
    }
    for (const Cvar& cvar : table) {
        names.emplace_back(cvar.name);
    }
    for (const ConsoleCommand& known :
         verb.empty() || verb == "bind" ? lab.commands : std::span<const ConsoleCommand>{}) {
        names.emplace_back(known.name);
    }
    return names;
}

}  // namespace

void PromptHistory::add(std::string line) {
    if (!line.empty() && (lines_.empty() || lines_.back() != line)) {
        lines_.push_back(std::move(line));
    }
    at_ = lines_.size();
}

std::string PromptHistory::earlier() {
    at_ -= at_ > 0 ? 1 : 0;
    return at_ < lines_.size() ? lines_[at_] : "";
}

std::string PromptHistory::later() {
    at_ += at_ < lines_.size() ? 1U : 0U;
    return at_ < lines_.size() ? lines_[at_] : "";
}

Completion complete(Lab& lab, std::string_view line) {
    const std::string_view before = line.substr(0, line.find_last_of(" ;") + 1);
    const std::string_view typed = line.substr(before.size());
    const std::vector<std::string_view> earlier_words =
        words_of(before.substr(before.rfind(';') + 1));
    std::vector<std::string> options =
        candidates(lab, earlier_words.empty() ? "" : lowered(earlier_words[0]), typed);
    std::erase_if(options, [typed](const std::string& option) {
        return !lowered(option).starts_with(lowered(typed));
    });
    if (options.empty()) {
        return {std::string{line}, {}};
    }
    std::sort(options.begin(), options.end());
    const std::string& first = options.front();
    const std::string shared{
        first.begin(),
        std::mismatch(first.begin(), first.end(), options.back().begin(), options.back().end())
            .first};
    if (options.size() == 1) {
        return {std::string{before} + shared + (shared.ends_with('/') ? "" : " "), {}};
    }
    return {std::string{before} + (shared.size() < typed.size() ? std::string{typed} : shared),
            options};
}

}  // namespace strafelab
