#pragma once

// What a run file's `#` lines do. All of these throw `Error` for a bad one.

#include "run/run.hpp"

namespace strafelab {

/// Checks all that can be checked without the map.
void check(const Directive& directive);

[[nodiscard]] inline bool is_about_cvars(const Directive& directive) {
    return directive.kind == Directive::Kind::preset || directive.kind == Directive::Kind::set;
}

[[nodiscard]] inline bool opens_with_cvars(const Directive& directive) {
    return directive.row == 0 && is_about_cvars(directive);
}

/// Applies a `preset` or `set`.
void apply_to_cvars(const Directive& directive, Tuning& tuning);

/// The scale that a checked `set` gives mesh files, if that is what it sets.
[[nodiscard]] std::optional<float> mesh_scale_in(const Directive& directive);

/// What a `start` or a `velocity` gives.
[[nodiscard]] glm::vec3 parse_vector(const Directive& directive);

/// What an `event` names.
[[nodiscard]] Action parse_action(std::string_view name);

/// The lines that turn one tuning, or none, into another before `row`.
[[nodiscard]] std::vector<Directive> directives_for(const Tuning* from, const Tuning& to,
                                                    std::size_t row);

/// Replaces the cvars that a run starts with.
void set_opening_cvars(Run& run, const Tuning& tuning);

}  // namespace strafelab
