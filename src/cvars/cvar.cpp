#include "cvars/cvar.hpp"

#include "base/text.hpp"

#include <algorithm>
#include <cmath>
#include <type_traits>

namespace strafelab {
namespace {

std::optional<float> named_value(const Cvar& cvar, const std::string& word) {
    const auto choice = std::find(cvar.choices.begin(), cvar.choices.end(), word);
    if (choice != cvar.choices.end()) {
        return static_cast<float>(choice - cvar.choices.begin());
    }
    if (cvar.is_switch() && (word == "on" || word == "true" || word == "yes")) {
        return 1.0F;
    }
    if (cvar.is_switch() && (word == "off" || word == "false" || word == "no")) {
        return 0.0F;
    }
    return std::nullopt;
}

}  // namespace

float Cvar::get() const {
    return std::visit([](const auto* value) { return static_cast<float>(*value); }, field);
}

std::string Cvar::text() const {
    return choices.empty() ? number_text(get())
                           : std::string{choices[static_cast<std::size_t>(get())]};
}

void Cvar::set(float value) const {
    const float held = std::clamp(value, limits.min, limits.max);
    std::visit(
        [held]<class Value>(Value* place) {
            if constexpr (std::is_same_v<Value, float>) {
                *place = held;
            } else {
                *place = static_cast<Value>(std::lround(held));
            }
        },
        field);
}

float Cvar::parse(std::string_view text, double scale) const {
    text = trimmed(text);
    if (const std::optional<float> named = named_value(*this, lowered(text))) {
        return *named;
    }
    const std::string cvar{name};
    const std::string plain = plain_number(text);
    const std::optional<float> number = parse_number<float>(plain);
    if (!number && !choices.empty()) {
        throw Error("unknown " + cvar + " " + in_quotes(text) + suggestion(text, choices));
    }
    if (!number) {
        throw Error(cvar + ": expected a finite number, found " + in_quotes(text));
    }
    require_one_reading(cvar, text, double{limits.max} / scale);
    float value = scale == 1.0
                      ? *number
                      : static_cast<float>(parse_number<double>(plain).value_or(0.0) * scale);
    // A limit that was converted to another unit and back may be off by an ulp.
    const float held = std::clamp(value, limits.min, limits.max);
    value = scale != 1.0 && std::abs(value - held) < 1e-5F * std::abs(held) ? held : value;
    if (value != held || (is_whole() && value != std::floor(value))) {
        throw Error(cvar + ": expected a " + (is_whole() ? "whole " : "") + "number from " +
                    number_text(limits.min) + " to " + number_text(limits.max) + ", found " +
                    in_quotes(text));
    }
    return value;
}

void require_one_reading(std::string_view name, std::string_view text, double most) {
    const std::optional<double> large = contains(text, ",") ? as_thousands(text) : std::nullopt;
    if (large && std::abs(*large) <= most) {
        // As a float, since the tables that print a double would be a third of the npm package.
        throw Error(std::string{name} + ": " + in_quotes(text) + " may be " + plain_number(text) +
                    " or " + number_text(static_cast<float>(*large)) + "; write one of those");
    }
}

void add_group(Cvars& table, std::string_view group, std::initializer_list<Cvar> rows) {
    for (const Cvar& row : rows) {
        table.push_back(row);
        table.back().group = group;
    }
}

const Cvar* find_cvar(const Cvars& table, std::string_view name) {
    std::string wanted = lowered(name);
    if (wanted == "cg_fov") {  // Quake III's name for it.
        wanted = "fov";
    }
    const auto row = std::find_if(table.begin(), table.end(),
                                  [&wanted](const Cvar& cvar) { return cvar.name == wanted; });
    return row == table.end() ? nullptr : &*row;
}

const Cvar& require_cvar(const Cvars& table, std::string_view name) {
    if (const Cvar* cvar = find_cvar(table, name)) {
        return *cvar;
    }
    throw Error("unknown cvar " + in_quotes(name) + suggestion(name, names_of(table)));
}

std::vector<std::string_view> names_of(const Cvars& table) {
    std::vector<std::string_view> names;
    for (const Cvar& cvar : table) {
        names.push_back(cvar.name);
    }
    return names;
}

}  // namespace strafelab
