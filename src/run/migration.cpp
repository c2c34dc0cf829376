#include "run/migration.hpp"

#include "base/text.hpp"
#include "config/tuning.hpp"
#include "cvars/script.hpp"
#include "game/entities/door.hpp"
#include "run/levels.hpp"

#include <algorithm>

namespace strafelab {
namespace {

std::string_view class_of(const Entity& entity) {
    return std::string_view{entity.name}.substr(0, entity.name.find_first_of(":@"));
}

/// Release 1.0 ran a `trigger_multiple` or `trigger_once` only to enable a teleporter.
bool was_a_trigger(const Entity& entity, const Level& level) {
    constexpr std::array always{"trigger_teleport", "misc_teleporter",    "trigger_push",
                                "trigger_start",    "trigger_checkpoint", "trigger_finish"};
    const std::string_view name = class_of(entity);
    if (name == "trigger_multiple" || name == "trigger_once") {
        return std::ranges::any_of(level.groups[entity.target], [&level](EntityId target) {
            return class_of(level.entities[target]) == "trigger_teleport";
        });
    }
    return name == "trigger_hurt" ? !entity.starts_off && entity.traits.relocates
                                  : std::ranges::count(always, name) > 0;
}

/// Cvars that have had other values since a version of the run format.
struct ChangedRules {
    int since_version;
    std::string_view presets;           ///< Separated by spaces; empty for all.
    std::string_view earlier_settings;  ///< As .cfg text.
    std::string_view model{};  ///< If set, it matters only to a run that names this somewhere.
    bool is_for_recordings_on_files = false;  ///< The built-in maps have nothing that it changes.

    [[nodiscard]] bool names(std::string_view preset) const {
        return std::ranges::count(words_of(presets), preset) > 0;
    }
};

constexpr auto changed_rules = std::to_array<ChangedRules>({
    {3, "", "sv_harm 0"},
    {3, "", "sv_items 0", "", true},
    {3, "", "sv_teleportpause 0", "quakeworld"},
    {3, "", "sv_groundvelocity 0", "source"},
    {3, "cpm", "sv_jumpspeed 270; sv_doublejump 100; sv_roundvelocity 1"},
    {3, "source-surf source-bhop",
     "sv_model source; cl_forwardspeed 450; cl_sidespeed 450; sv_accelerate 10; sv_stopspeed 100; "
     "sv_jumpspeed 268.32816; sv_boxheight 72; sv_duckheight 36; sv_duckeyeheight 28; "
     "sv_duckscale 0.33333334; sv_bunnycap 1.7; sv_bunnykeep 0.65; sv_rampfix 0; sv_startspeed 0"},
    {3, "source-surf", "sv_friction 5.2"},
    {3, "source-bhop", "tick_rate 66.666667; sv_maxvelocity 3500"},
});

bool applies_to(const ChangedRules& rules, const Run& run, int version) {
    const auto names_model = [&rules](const Directive& one) {
        return contains(one.text, rules.model);
    };
    return version < rules.since_version &&
           (rules.model.empty() || std::ranges::any_of(run.directives, names_model)) &&
           (!rules.is_for_recordings_on_files ||
            (!is_built_in_map(run.map) && !run.map_hash.empty()));
}

}  // namespace

Tuning tuning_before_corrections(Tuning tuning) {
    Tuning corrected = tuning_of(tuning.preset);
    const Cvars cvars = cvars_of(tuning);
    const Cvars corrected_cvars = cvars_of(corrected);
    for (const ChangedRules& rules : changed_rules) {
        for (const Words& words :
             statements_of(rules.names(tuning.preset) ? rules.earlier_settings : "")) {
            const Cvar& cvar = require_cvar(cvars, words[0]);
            if (cvar.get() == require_cvar(corrected_cvars, words[0]).get()) {
                cvar.set(cvar.parse(words[1]));
            }
        }
    }
    return tuning;
}

void migrate_run(Run& run, int version, bool has_shot) {
    const std::vector<Directive>& directives = run.directives;
    std::vector<Directive> migrated;
    std::vector<ChangedRules> changes;
    std::ranges::copy_if(
        changed_rules, std::back_inserter(changes),
        [&](const ChangedRules& rules) { return applies_to(rules, run, version); });
    const auto add_sets = [&](const Directive& preset) {
        for (const ChangedRules& rules : changes) {
            const bool is_for_all = rules.presets.empty();
            for (const Words& words : statements_of(
                     is_for_all || rules.names(preset.text) ? rules.earlier_settings : "")) {
                migrated.push_back({Directive::Kind::set, joined(words, 0), preset.row, preset.line,
                                    is_for_all ? "" : preset.text});
            }
        }
    };
    if (directives.empty() || directives[0].kind != Directive::Kind::preset ||
        directives[0].row > 0) {
        add_sets({Directive::Kind::preset, "default"});
    }
    for (const Directive& directive : directives) {
        migrated.push_back(directive);
        if (directive.kind == Directive::Kind::preset) {
            add_sets(directive);
        }
    }
    run.directives = std::move(migrated);
    if (version < 3) {
        run.lap_category.used_launcher = run.lap_time && has_shot;
    }
}

StateMigration::StateMigration(const Level& level) : level_(level) {
    for (EntityId id = 0; id < level.entities.size(); ++id) {
        const Entity& entity = level.entities[id];
        const bool is_mover = class_of(entity) == "func_door" || class_of(entity) == "func_plat";
        if (is_mover) {
            movers_.push_back(id);
        } else if (was_a_trigger(entity, level)) {
            triggers_.push_back(id);
        }
    }
}

bool StateMigration::read_mover(std::size_t number, const StateValue& value,
                                GameState& state) const {
    if (number >= movers_.size()) {
        return false;
    }
    const DoorProgress progress{static_cast<float>(value("travelled")), value("outbound") != 0.0,
                                value("wait")};
    value("ridden");  // Today's lifts find their rider by contact.
    if (progress.travelled > 0.0F || progress.is_outbound) {
        EntityState& mover = state.entities[movers_[number]];
        mover = door_state(level_.entities[movers_[number]], progress, state.time).value_or(mover);
    }
    return true;
}

bool StateMigration::read_trigger(std::size_t number, const StateValue& value,
                                  GameState& state) const {
    if (number >= triggers_.size()) {
        return false;
    }
    EntityState& trigger = state.entities[triggers_[number]];
    trigger.gone = value("spent") != 0.0;
    trigger.touched = value("waiting") != 0.0 ? state.time : trigger.touched;
    trigger.since = value("awake");
    return true;
}

}  // namespace strafelab
