#include "config/tuning.hpp"

#include "base/text.hpp"
#include "cvars/script.hpp"
#include "files/file.hpp"

#include <strafelab/config.hpp>

#include <fmt/format.h>

#include <map>

namespace strafelab {

Tuning tuning_of(std::string_view preset_name) {
    return {lowered(preset_name), preset(preset_name), {}};
}

Cvars cvars_of(Tuning& tuning) {
    Cvars table = cvars_of(tuning.settings);
    Blast& blast = tuning.blast;
    add_group(table, "Launcher",
              {
                  {"sv_blast_power",
                   &blast.power,
                   "units",
                   {0, 300},
                   {0, 10000},
                   "The blast's strength at its centre. It falls by a half for each unit of "
                   "distance, and reaches 40 units farther than this."},
                  {"sv_blast_push",
                   &blast.push,
                   "1/s",
                   {0, 12},
                   {0, 100},
                   "Speed given for each unit of strength. At 0 a blast is only a show."},
                  {"sv_blast_speed",
                   &blast.speed,
                   "units/s",
                   {100, 4000},
                   {0, 100000},
                   "The rocket's speed. A slow one bursts after you have gone."},
                  {"sv_blast_reload",
                   &blast.reload,
                   "s",
                   {0, 2},
                   {0, 60},
                   "Time between shots. Short enough, and you can climb walls."},
              });
    add_group(table, "Map rules",
              {
                  {"sv_harm",
                   &tuning.harm,
                   "",
                   {0, 1},
                   {0, 1},
                   "Lava, slime and trigger_hurt take health as in the map's game. When it is "
                   "off, only a trigger_hurt of 100 or more does anything, and it kills."},
                  {"sv_items",
                   &tuning.items,
                   "",
                   {0, 1},
                   {0, 1},
                   "Quake III's weapons and power-ups, and Half-Life's long jump, work as in "
                   "their games. When it is off, you always have the lab's launcher."},
              });
    return table;
}

std::vector<Assignment> differences(const Cvars& from, const Cvars& to) {
    std::vector<Assignment> changes;
    for (std::size_t row = 0; row < to.size(); ++row) {
        if (from[row].get() != to[row].get()) {
            changes.push_back({std::string{to[row].name}, to[row].text()});
        }
    }
    return changes;
}

std::vector<Assignment> differences(Tuning from, Tuning to) {
    return differences(cvars_of(from), cvars_of(to));
}

std::string brief_cfg(const Tuning& tuning) {
    std::string text = fmt::format("preset {}\n", tuning.preset);
    for (const Assignment& change : differences(tuning_of(tuning.preset), tuning)) {
        text += fmt::format("{} {}\n", change.name, change.value);
    }
    return text;
}

std::string movement_hash(Tuning tuning) {
    Settings::Sway& sway = tuning.settings.sway;
    sway = row_of(tuning.settings.model).lean_steers
               ? Settings::Sway{.roll_angle = sway.roll_angle, .roll_speed = sway.roll_speed}
               : Settings::Sway{};

    // Only changes from the defaults count, in order of name, so that a later release's new or
    // regrouped cvars leave saved best times where they are.
    Tuning defaults;
    const Cvars default_cvars = cvars_of(defaults);
    std::map<std::string, std::string> changes;
    for (const Assignment& change : differences(default_cvars, cvars_of(tuning))) {
        if (require_cvar(default_cvars, change.name).matters_to(tuning.settings.model)) {
            changes[change.name] = change.value;
        }
    }
    std::string text;
    for (const auto& [name, value] : changes) {
        text += fmt::format("{} {}\n", name, value);
    }
    return text_hash(text);
}

Tuning with_offer(Tuning tuning, const Sign& sign) {
    const Cvars table = cvars_of(tuning);
    for (const Words& words : statements_of(sign.offer)) {
        require_usage(words, "CVAR VALUE");
        const Cvar& cvar = require_cvar(table, words[0]);
        cvar.set(cvar.parse(words[1]));
    }
    return tuning;
}

Tuning without_offer(Tuning tuning, const Sign& sign, Tuning before) {
    const Cvars table = cvars_of(tuning);
    const Cvars earlier = cvars_of(before);
    const bool was_taken = with_offer(before, sign) == before;
    for (const Words& words : statements_of(sign.offer)) {
        const Cvar& cvar = require_cvar(table, words[0]);
        const float value = require_cvar(earlier, words[0]).get();
        cvar.set(was_taken && cvar.is_switch() ? 1.0F - value : value);
    }
    return tuning;
}

}  // namespace strafelab
