#include "config/export.hpp"

#include "base/text.hpp"
#include "cvars/script.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>
#include <nlohmann/json.hpp>

#include <utility>

namespace strafelab {
namespace {

using Json = nlohmann::ordered_json;

Json json_number(const Cvar& cvar, double value) {
    return cvar.is_whole() ? Json(static_cast<int>(value)) : Json(value);
}

/// With enough digits to convert back to the same float, and too few to show a double's rounding.
double in_metres(float units, float metres_per_unit) {
    const double metres = tidy(units) * tidy(metres_per_unit);
    return parse_number<double>(fmt::format("{:.12g}", metres)).value_or(metres);
}

struct ExportRow {
    const Cvar* cvar;
    double value;
    std::string unit;
};

std::string rows_as_cfg(const Tuning& tuning, const std::vector<ExportRow>& rows,
                        std::optional<float> metres) {
    std::string text = fmt::format("{}\npreset {}\n", export_heading, tuning.preset);
    if (metres) {
        text += fmt::format("metres_per_unit {}\n", number_text(*metres));
    }
    std::string_view group;
    for (const auto& [cvar, value, unit] : rows) {
        if (std::exchange(group, cvar->group) != cvar->group) {
            text += fmt::format("\n// {}\n", group);
        }
        const std::string line =
            fmt::format("{} {}", cvar->name, cvar->is_whole() ? cvar->text() : number_text(value));
        text += unit.empty() ? line + "\n" : fmt::format("{:<32} // {}\n", line, unit);
    }
    return text;
}

std::string rows_as_json(const Tuning& tuning, const std::vector<ExportRow>& rows,
                         std::optional<float> metres) {
    Json json{{"preset", tuning.preset}, {"length_unit", metres ? "m" : "units"}};
    if (metres) {
        json["metres_per_unit"] = tidy(*metres);
    }
    for (const auto& [cvar, value, unit] : rows) {
        json["cvars"][std::string{cvar->name}] =
            cvar->choices.empty() ? json_number(*cvar, value) : Json(cvar->text());
    }
    return json.dump(2) + "\n";
}

std::string range_text(const Cvar& cvar) {
    if (!cvar.choices.empty()) {
        return fmt::format("{}", fmt::join(cvar.choices, ", "));
    }
    return fmt::format("{} {} {}", number_text(cvar.limits.min), cvar.is_switch() ? "or" : "to",
                       number_text(cvar.limits.max));
}

}  // namespace

double tidy(float value) {
    return parse_number<double>(number_text(value)).value_or(0.0);
}

std::string export_tuning(Tuning tuning, ExportFormat format,
                          std::optional<float> metres_per_unit) {
    Tuning base = tuning_of(tuning.preset);
    const Cvars base_table = cvars_of(base);
    const Cvars table = cvars_of(tuning);
    const std::size_t library_rows = cvars_of(tuning.settings).size();
    std::vector<ExportRow> rows;
    for (std::size_t i = 0; i < table.size(); ++i) {
        const Cvar& cvar = table[i];
        // The library has no launcher, and would warn of its cvars.
        if (cvar.get() == base_table[i].get() &&
            (i >= library_rows || !cvar.matters_to(tuning.settings.model))) {
            continue;
        }
        rows.push_back({&cvar, tidy(cvar.get()), std::string{cvar.unit}});
        if (metres_per_unit && cvar.has_length()) {
            rows.back().value = in_metres(cvar.get(), *metres_per_unit);
            rows.back().unit.replace(0, std::string_view{"units"}.size(), "m");
        }
    }
    return (format == ExportFormat::cfg ? rows_as_cfg : rows_as_json)(tuning, rows,
                                                                      metres_per_unit);
}

std::string cvars_as_json(Config config) {
    Config defaults = defaults_for(config);
    const Cvars default_table = cvars_of(defaults);
    Json list = Json::array();
    for (const Cvar& cvar : cvars_of(config)) {
        Json row{{"name", cvar.name},
                 {"value", json_number(cvar, tidy(cvar.get()))},
                 {"default", json_number(cvar, tidy(default_table[list.size()].get()))},
                 {"min", json_number(cvar, tidy(cvar.limits.min))},
                 {"max", json_number(cvar, tidy(cvar.limits.max))},
                 {"unit", cvar.unit},
                 {"help", cvar.help},
                 {"group", cvar.group}};
        for (const std::string_view choice : cvar.choices) {
            row["choices"].push_back(choice);
        }
        list.push_back(std::move(row));
    }
    return list.dump(2) + "\n";
}

std::string cvars_as_markdown(Config config) {
    std::string text = "# Cvars\n\nThis page is the output of `strafelab cvars --markdown`. Values "
                       "are those of the `" +
                       config.tuning.preset + "` preset.\n";
    const Cvars table = cvars_of(config);
    const std::span model_names = require_cvar(table, "sv_model").choices;
    std::string_view group;
    for (const Cvar& cvar : table) {
        if (std::exchange(group, cvar.group) != cvar.group) {
            text += fmt::format("\n## {}\n\n| Cvar | Value | Limits | Unit | Meaning |\n| --- | "
                                "--- | --- | --- | --- |\n",
                                group);
        }
        std::vector<std::string_view> users;
        for (std::size_t model = 0; model < model_names.size(); ++model) {
            if (cvar.matters_to(static_cast<Model>(model))) {
                users.push_back(model_names[model]);
            }
        }
        const std::string only = users.size() < model_names.size()
                                     ? fmt::format(" *Read by: {}.*", fmt::join(users, ", "))
                                     : "";
        text += fmt::format("| `{}` | {} | {} | {} | {}{} |\n", cvar.name, cvar.text(),
                            range_text(cvar), cvar.unit, cvar.help, only);
    }
    return text;
}

std::string describe(const Cvar& cvar) {
    return fmt::format("{:<23} {:<10} {:<10} {}", cvar.name, cvar.text(), cvar.unit, cvar.help);
}

}  // namespace strafelab
