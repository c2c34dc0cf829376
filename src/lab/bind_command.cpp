#include "lab/bind_command.hpp"

#include "base/text.hpp"
#include "config/config.hpp"
#include "lab/commands.hpp"
#include "lab/controls.hpp"

#include <algorithm>

namespace strafelab {
namespace {

bool is_ours(const Words& statement) {
    Config config;
    const std::string& verb = statement[0];
    const bool names_cvar =
        statement.size() > 1 && (verb == "toggle" || verb == "set" || verb == "seta");
    if (!names_cvar && (button_named(verb) || find_command(verb) != nullptr)) {
        return true;
    }
    return find_cvar(cvars_of(config), statement[names_cvar ? 1 : 0]) != nullptr;
}

}  // namespace

std::string joined(const Words& words, std::size_t first) {
    std::string text;
    for (std::size_t i = first; i < words.size(); ++i) {
        text += (i > first ? " " : "") + words[i];
    }
    return text;
}

bool run_bind(const Words& words, Bindings& bindings) {
    const bool binds = words[0] == "bind" && words.size() > 2;
    if (!binds && (words[0] != "unbind" || words.size() != 2)) {
        return false;
    }
    const std::string key = key_named(words[1]);
    const std::string command = joined(words, 2);
    const std::vector<Words> statements = statements_of(command);
    if (key.empty() || !std::all_of(statements.begin(), statements.end(), is_ours)) {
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
