#include "config/config.hpp"

#include "base/text.hpp"
#include "cvars/quantity.hpp"

#include <algorithm>
#include <utility>

namespace strafelab {
namespace {

bool is_known_statement(const Words& statement, IsCommand is_command) {
    Config config;
    const std::string& verb = statement[0];
    const bool names_cvar =
        statement.size() > 1 && (verb == "toggle" || verb == "set" || verb == "seta");
    if (!names_cvar && is_command(verb)) {
        return true;
    }
    return find_cvar(cvars_of(config), statement[names_cvar ? 1 : 0]) != nullptr;
}

}  // namespace

Cvars cvars_of(Config& config) {
    Cvars table = cvars_of(config.tuning);
    const Cvars personal = cvars_of(config.preferences);
    table.insert(table.end(), personal.begin(), personal.end());
    return table;
}

Config defaults_for(const Config& config) {
    return {tuning_of(config.tuning.preset), {}};
}

bool reset_to(Config& config, Config defaults, const Words& words) {
    if (words.size() > 1) {
        return reset_cvar(words, cvars_of(config), cvars_of(defaults));
    }
    config.tuning = defaults.tuning;
    return true;
}

void assign(Config& config, const Assignment& assignment) {
    const Cvars table = cvars_of(config);
    const Cvar& cvar = require_cvar(table, assignment.name);
    cvar.set(parse_quantity(cvar, assignment.value, config.preferences.metres_per_unit));
}

Script script_for(Config& config, Script::Commands more) {
    Script script{cvars_of(config), [&config, more = std::move(more)](const Words& words) {
                      if (more && more(words)) {
                          return true;
                      }
                      if (words[0] == "preset") {
                          require_usage(words, "preset NAME");
                          config.tuning = tuning_of(words[1]);
                          return true;
                      }
                      return words[0] == "reset" && reset_to(config, defaults_for(config), words);
                  }};
    script.allow_units(config.preferences.metres_per_unit);
    return script;
}

std::vector<std::string> apply_files_and_assignments(Config& config, const Overrides& overrides,
                                                     Script::Commands more) {
    Script script = script_for(config, std::move(more));
    for (const std::filesystem::path& file : overrides.files) {
        script.run_file(file);
    }
    for (const std::string_view text : overrides.assignments) {
        const std::size_t sign = text.find('=');
        if (sign == std::string_view::npos) {
            throw Error("--set: expected CVAR=VALUE, found " + in_quotes(text));
        }
        assign(config,
               {std::string{trimmed(text.substr(0, sign))}, std::string{text.substr(sign + 1)}});
    }
    return script.warnings();
}

std::string joined(const Words& words, std::size_t first) {
    std::string text;
    for (std::size_t i = first; i < words.size(); ++i) {
        text += (i > first ? " " : "") + words[i];
    }
    return text;
}

bool run_bind(const Words& words, Bindings& bindings, IsCommand is_command) {
    const bool binds = words[0] == "bind" && words.size() > 2;
    if (!binds && (words[0] != "unbind" || words.size() != 2)) {
        return false;
    }
    const std::string key = key_named(words[1]);
    const std::string command = joined(words, 2);
    const std::vector<Words> statements = statements_of(command);
    const auto is_known = [is_command](const Words& statement) {
        return is_known_statement(statement, is_command);
    };
    if (key.empty() || !std::all_of(statements.begin(), statements.end(), is_known)) {
        return false;
    }
    if (statements.empty()) {
        bindings.erase(key);
    } else {
        bindings[key] = command;
    }
    return true;
}

}  // namespace strafelab
