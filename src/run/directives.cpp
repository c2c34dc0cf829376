#include "run/directives.hpp"

#include "base/text.hpp"

#include <tuple>

namespace strafelab {

glm::vec3 parse_vector(const Directive& directive) {
    constexpr float limit = 1e6F;
    if (const std::optional<glm::vec3> vector = parse_triple(directive.text, limit)) {
        return *vector;
    }
    throw Error(std::string{directive_names[static_cast<std::size_t>(directive.kind)]} +
                ": expected three numbers within " + number_text(limit) + ", found " +
                in_quotes(directive.text));
}

Action parse_action(std::string_view name) {
    if (const std::optional<Action> action = action_named(lowered(name))) {
        return *action;
    }
    throw Error("unknown event " + in_quotes(name) + suggestion(name, action_names));
}

void check(const Directive& directive) {
    if (is_about_cvars(directive)) {
        Tuning scratch;
        apply_to_cvars(directive, scratch);
    } else if (directive.kind == Directive::Kind::event) {
        std::ignore = parse_action(directive.text);
    } else if (directive.kind != Directive::Kind::state) {
        std::ignore = parse_vector(directive);
    } else if (!directive.text.empty() && !contains(words_of(directive.text)[0], "=")) {
        throw Error("state: expected KEY=VALUE, found " + in_quotes(directive.text));
    }
}

void apply_to_cvars(const Directive& directive, Tuning& tuning) {
    if (directive.kind == Directive::Kind::preset) {
        tuning = tuning_of(directive.text);
        return;
    }
    const std::vector<Words> statements = statements_of(directive.text);
    if (statements.size() != 1 || statements[0].size() != 2) {
        throw Error("expected 'set CVAR VALUE', found " + in_quotes(directive.text));
    }
    // A preference such as fov is allowed, and changes nothing in a run.
    Config config{tuning, {}};
    assign(config, {statements[0][0], statements[0][1]});
    tuning = config.tuning;
}

std::optional<float> mesh_scale_in(const Directive& directive) {
    const Words words =
        directive.kind == Directive::Kind::set ? statements_of(directive.text).front() : Words{};
    if (words.empty() || lowered(words[0]) != mesh_scale_cvar) {
        return std::nullopt;
    }
    if (directive.row > 0) {
        throw Error(words[0] + " must be set before the first row");
    }
    Config config;
    assign(config, {words[0], words[1]});
    return config.preferences.mesh_scale;
}

std::vector<Directive> directives_for(const Tuning* from, const Tuning& to, std::size_t row) {
    std::vector<Directive> directives;
    const bool new_preset = from == nullptr || from->preset != to.preset;
    if (new_preset) {
        directives.push_back({Directive::Kind::preset, to.preset, row});
    }
    for (const Assignment& change : differences(new_preset ? tuning_of(to.preset) : *from, to)) {
        directives.push_back({Directive::Kind::set, change.name + " " + change.value, row});
    }
    return directives;
}

void set_opening_cvars(Run& run, const Tuning& tuning) {
    const std::vector<Directive> opening = directives_for(nullptr, tuning, 0);
    std::erase_if(run.directives, opens_with_cvars);
    run.directives.insert(run.directives.begin(), opening.begin(), opening.end());
}

}  // namespace strafelab
