#pragma once

// How the parts of `cvars` work together. table.cpp binds a `Cvar` row to each field of a
// `Settings`. A `Script` runs .cfg text against such a table, and json.cpp turns exported JSON into
// the same statements. config.cpp has the public functions, and the presets, which are built-in
// .cfg files.

#include "movement/games/games.hpp"

#include <strafelab/settings.hpp>

#include <initializer_list>
#include <span>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace strafelab {

struct Range {
    float min = 0.0F;
    float max = 1.0F;
};

/// The rule set of a cvar that every model reads.
constexpr RuleSet every_model = 0;

/// One row of the cvar table, bound to the field that holds its value. The panel, the console,
/// .cfg files, `--set`, JSON and the reference page are all made from these rows.
struct Cvar {
    std::string_view name;
    std::variant<float*, int*, bool*, Model*> field;
    std::string_view unit;
    Range slider;
    Range limits;
    std::string_view help;
    RuleSet needs = every_model;                  ///< Only the models that have this rule read it.
    std::span<const std::string_view> choices{};  ///< Names for the values 0, 1, 2 and so on.
    std::string_view group{};

    [[nodiscard]] float get() const;

    /// The value as a .cfg file has it.
    [[nodiscard]] std::string text() const;

    /// Holds `value` within the limits.
    void set(float value) const;

    /// The value that a user's text stands for, times `scale`. Throws `Error` if it is not allowed.
    [[nodiscard]] float parse(std::string_view text, double scale = 1.0) const;

    [[nodiscard]] bool is_switch() const { return std::holds_alternative<bool*>(field); }
    [[nodiscard]] bool is_whole() const { return !std::holds_alternative<float*>(field); }

    /// Whether it is a length, a speed or an acceleration, and so changes with the unit of length.
    [[nodiscard]] bool has_length() const { return unit.starts_with("units"); }

    [[nodiscard]] bool matters_to(Model model) const { return row_of(model).has(needs); }
};

/// Throws `Error` for a number such as "1,250" that is ambiguous: it is also within `most` if its
/// mark separates thousands.
void require_one_reading(std::string_view name, std::string_view text, double most);

/// Rows that are bound to one object, and valid for as long as it is.
using Cvars = std::vector<Cvar>;

void add_group(Cvars& table, std::string_view group, std::initializer_list<Cvar> rows);

[[nodiscard]] std::vector<std::string_view> names_of(const Cvars& table);

/// In any letter case; null if there is none.
[[nodiscard]] const Cvar* find_cvar(const Cvars& table, std::string_view name);

/// Throws `Error`, suggesting the nearest name, if there is none.
[[nodiscard]] const Cvar& require_cvar(const Cvars& table, std::string_view name);

/// The library's rows.
[[nodiscard]] Cvars cvars_of(Settings& settings);

}  // namespace strafelab
