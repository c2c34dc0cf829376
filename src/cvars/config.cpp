#include "base/text.hpp"
#include "cvars/presets.hpp"
#include "cvars/script.hpp"

#include <strafelab/config.hpp>

#include <algorithm>

namespace strafelab {
namespace {

std::string_view name_of(const EmbeddedFile& file) {
    return file.name.substr(0, file.name.find('.'));
}

const Files& built_in_presets() {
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

}  // namespace

std::vector<std::string_view> preset_names() {
    std::vector<std::string_view> names;
    for (const EmbeddedFile& file : preset_files()) {
        names.push_back(name_of(file));
    }
    return names;
}

bool is_built_in_preset(std::string_view name) {
    const std::vector<std::string_view> names = preset_names();
    return std::find(names.begin(), names.end(), lowered(name)) != names.end();
}

std::string preset_summary(std::string_view name) {
    const std::string text = built_in_presets().text(preset_file(name), 1);
    std::string_view rest = text;
    return std::string{trimmed(take_line(rest).substr(2))};
}

Settings preset(std::string_view name) {
    Settings settings;
    script_for(settings, built_in_presets()).run_file(preset_file(name));
    return settings;
}

void set_cvar(Settings& settings, std::string_view name, std::string_view value) {
    const Cvars table = cvars_of(settings);
    const Cvar& cvar = require_cvar(table, name);
    cvar.set(cvar.parse(value));
}

std::vector<std::string> load_config(Settings& settings, const std::filesystem::path& file) {
    Settings loaded = settings;
    Script script = script_for(loaded, Files::disk());
    script.run_file(file);
    settings = loaded;
    return script.warnings();
}

}  // namespace strafelab
