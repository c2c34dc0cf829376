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

const EmbeddedFile& preset_file(std::string_view name) {
    for (const EmbeddedFile& file : preset_files()) {
        if (name_of(file) == lowered(name)) {
            return file;
        }
    }
    throw Error("unknown preset " + in_quotes(name) + suggestion(name, preset_names()));
}

/// `reset` goes back to the last preset named or, before any, to the settings as they were given.
Script script_for(Settings& settings) {
    return {cvars_of(settings), [&settings, base = settings](const Words& words) mutable {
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
            }};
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

std::string_view preset_summary(std::string_view name) {
    std::string_view text = preset_file(name).bytes;
    return trimmed(take_line(text).substr(2));
}

Settings preset(std::string_view name) {
    const EmbeddedFile& file = preset_file(name);
    Settings settings;
    script_for(settings).run_text(file.bytes, file.name);
    return settings;
}

void set_cvar(Settings& settings, std::string_view name, std::string_view value) {
    const Cvars table = cvars_of(settings);
    const Cvar& cvar = require_cvar(table, name);
    cvar.set(cvar.parse(value));
}

std::vector<std::string> load_config(Settings& settings, const std::filesystem::path& file) {
    Settings loaded = settings;
    Script script = script_for(loaded);
    script.run_file(file);
    settings = loaded;
    return script.warnings();
}

}  // namespace strafelab
