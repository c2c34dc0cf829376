#include "base/text.hpp"
#include "cvars/presets.hpp"
#include "cvars/script.hpp"

#include <strafelab/config.hpp>

#include <algorithm>
#include <tuple>

namespace strafelab {
namespace {

/// What a preset's file says of itself in its first two lines: `// FEEL` and `// Group: GROUP`.
PresetInfo describe(const EmbeddedFile& file) {
    std::string_view rest = file.bytes;
    const auto next_line_after = [&rest](std::string_view opening) {
        const std::string_view line = take_line(rest);
        return line.starts_with(opening) ? trimmed(line.substr(opening.size()))
                                         : std::string_view{};
    };
    return {.name = file.name.substr(0, file.name.find('.')),
            .feel = next_line_after("//"),
            .group = next_line_after("// Group:")};
}

std::vector<PresetInfo> sorted_presets() {
    std::vector<PresetInfo> presets;
    std::string_view first_group;
    for (const EmbeddedFile& file : preset_files()) {
        const PresetInfo& info = presets.emplace_back(describe(file));
        first_group = info.name == "default" ? info.group : first_group;
    }
    const auto rank = [first_group](const PresetInfo& info) {
        return std::tuple{info.group != first_group, info.group, info.name != "default", info.name};
    };
    std::sort(presets.begin(), presets.end(),
              [&rank](const PresetInfo& a, const PresetInfo& b) { return rank(a) < rank(b); });
    return presets;
}

const Files& preset_folder() {
    static const Files files = Files::embedded(preset_files());
    return files;
}

std::string preset_file(std::string_view name) {
    if (!is_built_in_preset(name)) {
        throw Error("unknown preset " + in_quotes(name) + suggestion(name, preset_names()));
    }
    return lowered(name) + ".cfg";
}

/// `reset` goes back to the last preset named or, before any, to the settings as they were given.
Script script_for(Settings& settings, const Files& files) {
    return {cvars_of(settings),
            [&settings, base = settings](const Words& words) mutable {
                if (words[0] == "preset") {
                    require_usage(words, "preset NAME");
                    base = preset(words[1]);
                } else if (words[0] != "reset") {
                    return false;
                } else if (words.size() > 1) {
                    return reset_cvar(words, cvars_of(settings), cvars_of(base));
                }
                settings = base;
                return true;
            },
            files};
}

std::vector<std::string> load_config_from(Settings& settings, const Files& files,
                                          const Files::Name& name) {
    Settings loaded = settings;
    Script script = script_for(loaded, files);
    script.run_file(name);
    settings = loaded;
    return script.warnings();
}

}  // namespace

std::span<const PresetInfo> built_in_presets() {
    static const std::vector<PresetInfo> presets = sorted_presets();
    return presets;
}

std::vector<std::string_view> preset_names() {
    std::vector<std::string_view> names;
    for (const PresetInfo& info : built_in_presets()) {
        names.push_back(info.name);
    }
    return names;
}

bool is_built_in_preset(std::string_view name) {
    const std::vector<std::string_view> names = preset_names();
    return std::find(names.begin(), names.end(), lowered(name)) != names.end();
}

Settings preset(std::string_view name) {
    Settings settings;
    script_for(settings, preset_folder()).run_file(preset_file(name));
    return settings;
}

void set_cvar(Settings& settings, std::string_view name, std::string_view value) {
    const Cvars table = cvars_of(settings);
    const Cvar& cvar = require_cvar(table, name);
    cvar.set(cvar.parse(value));
}

std::vector<std::string> load_config(Settings& settings, const std::filesystem::path& file) {
    return load_config_from(settings, Files::disk(), file);
}

std::vector<std::string> load_config_text(Settings& settings, std::string_view text,
                                          std::string_view name) {
    return load_config_from(settings, Files::memory({{std::string{name}, std::string{text}}}),
                            name);
}

std::string get_cvar(const Settings& settings, std::string_view name) {
    Settings copy = settings;
    const Cvars table = cvars_of(copy);
    return require_cvar(table, name).text();
}

std::vector<CvarInfo> list_cvars(const Settings& settings) {
    Settings copy = settings;
    std::vector<CvarInfo> all;
    for (const Cvar& cvar : cvars_of(copy)) {
        all.push_back({cvar.name,
                       cvar.group,
                       cvar.unit,
                       cvar.help,
                       cvar.get(),
                       cvar.limits.min,
                       cvar.limits.max,
                       cvar.is_whole(),
                       cvar.matters_to(settings.model),
                       {cvar.choices.begin(), cvar.choices.end()}});
    }
    return all;
}

std::vector<PresetInfo> list_presets() {
    return {built_in_presets().begin(), built_in_presets().end()};
}

}  // namespace strafelab
