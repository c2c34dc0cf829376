#pragma once

#include <strafelab/error.hpp>
#include <strafelab/settings.hpp>

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

namespace strafelab {

// These functions throw `Error` for bad input, and then leave `settings` as it was.

/// A built-in preset, such as `default` or `quakeworld`. `list_presets` names them all.
[[nodiscard]] Settings preset(std::string_view name);

/// Sets one cvar from text, within its limits: `set_cvar(settings, "sv_friction", "6")`.
void set_cvar(Settings& settings, std::string_view name, std::string_view value);

/// Applies a .cfg or JSON file, such as one that the sandbox exported, and any that it names with
/// `exec`. Returns warnings: settings that the library does not know are skipped, and named there.
std::vector<std::string> load_config(Settings& settings, const std::filesystem::path& file);

/// The same from memory, where `exec` finds no file. `name` is for messages.
std::vector<std::string> load_config_text(Settings& settings, std::string_view text,
                                          std::string_view name = "config");

/// One cvar, as text that `set_cvar` reads back to the same value.
[[nodiscard]] std::string get_cvar(const Settings& settings, std::string_view name);

/// One cvar, for a menu of your own. Its texts last as long as the program, and need not end in a
/// null.
struct CvarInfo {
    std::string_view name;
    std::string_view group;
    std::string_view unit;
    std::string_view help;
    float value = 0.0F;
    float min = 0.0F;
    float max = 0.0F;
    bool is_whole = false;  ///< A switch, a count or a choice.
    bool is_read = true;    ///< False if the model of these settings ignores it.
    /// Names for the values 0, 1, 2 and so on, if they have any.
    std::vector<std::string_view> choices;
};

/// One built-in preset. Its texts are kept as those of `CvarInfo` are.
struct PresetInfo {
    std::string_view name;
    std::string_view feel;  ///< One sentence.
    std::string_view group;
};

/// Every cvar of `Settings`, with its value, group by group. Later releases may change the order.
[[nodiscard]] std::vector<CvarInfo> list_cvars(const Settings& settings);

/// Every built-in preset, group by group, with `default` first.
[[nodiscard]] std::vector<PresetInfo> list_presets();

}  // namespace strafelab
