#include "run/migration.hpp"

#include "base/text.hpp"
#include "config/tuning.hpp"
#include "game/entities/door.hpp"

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

/// A cvar that has had another value since a version of the run format.
struct ChangedRule {
    int since_version;
    std::string_view preset;  ///< Empty for all.
    std::string_view earlier_setting;
    std::string_view model{};  ///< If set, it matters only to a run that names this somewhere.
};

constexpr auto changed_rules = std::to_array<ChangedRule>({
    {3, "", "sv_harm 0"},
    {3, "", "sv_teleportpause 0", "quakeworld"},
    {3, "cpm", "sv_jumpspeed 270"},
    {3, "cpm", "sv_doublejump 100"},
    {3, "cpm", "sv_roundvelocity 1"},
});

}  // namespace

Tuning tuning_before_corrections(Tuning tuning) {
    Tuning corrected = tuning_of(tuning.preset);
    const Cvars cvars = cvars_of(tuning);
    const Cvars corrected_cvars = cvars_of(corrected);
    for (const ChangedRule& rule : changed_rules) {
        const std::vector<std::string_view> words = words_of(rule.earlier_setting);
        const Cvar& cvar = require_cvar(cvars, words[0]);
        if (rule.preset == tuning.preset &&
            cvar.get() == require_cvar(corrected_cvars, words[0]).get()) {
            cvar.set(cvar.parse(words[1]));
        }
    }
    return tuning;
}

void add_migrating_sets(std::vector<Directive>& directives, int version) {
    std::vector<Directive> migrated;
    std::vector<ChangedRule> rules;
    std::ranges::copy_if(changed_rules, std::back_inserter(rules), [&](const ChangedRule& rule) {
        const auto names_model = [&rule](const Directive& one) {
            return contains(one.text, rule.model);
        };
        return version < rule.since_version &&
               (rule.model.empty() || std::ranges::any_of(directives, names_model));
    });
    const auto add_sets = [&](const Directive& preset) {
        for (const ChangedRule& rule : rules) {
            if (rule.preset.empty() || rule.preset == preset.text) {
                migrated.push_back({Directive::Kind::set, std::string{rule.earlier_setting},
                                    preset.row, preset.line, std::string{rule.preset}});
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
    directives = std::move(migrated);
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
