// Prints the add-on's cvars.gd from the library's table: a typed property for each cvar, with its
// range and help. The inspector shows help only for properties that a script declares.

#include <strafelab/config.hpp>

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <string>

namespace {

using strafelab::CvarInfo;

struct Editor {
    std::string type;
    std::string hint;
    std::string hint_text;
};

Editor editor_for(const CvarInfo& cvar) {
    if (!cvar.choices.empty()) {
        return {"int", "ENUM", fmt::format("{}", fmt::join(cvar.choices, ","))};
    }
    if (cvar.is_whole && cvar.min == 0.0F && cvar.max == 1.0F) {
        return {"bool", "NONE", ""};
    }
    // Godot's steps count from the minimum.
    const char* step = cvar.is_whole ? "1" : "0.0001";
    return {cvar.is_whole ? "int" : "float", "RANGE",
            fmt::format("{},{},{},suffix:{}", cvar.min, cvar.max, step, cvar.unit)};
}

void print_property(const CvarInfo& cvar) {
    const Editor editor = editor_for(cvar);
    fmt::print(R"(## {help}
@export_custom(PROPERTY_HINT_{hint}, "{hint_text}", PROPERTY_USAGE_EDITOR) var {name}: {type}:
	get:
		return {type}(get_cvar("{name}"))
	set(value):
		set_cvar("{name}", float(value))
)",
               fmt::arg("help", cvar.help), fmt::arg("hint", editor.hint),
               fmt::arg("hint_text", editor.hint_text), fmt::arg("name", cvar.name),
               fmt::arg("type", editor.type));
}

}  // namespace

int main() {
    fmt::print(R"(@tool
class_name StrafelabTuning
extends StrafelabSettings
## A preset, and the cvars that you have changed from it. Changes apply at once.
##
## Lengths are in units, of about an inch. This file is generated from the library's table.

)");
    std::string_view group;
    for (const CvarInfo& cvar : strafelab::list_cvars({})) {
        if (cvar.group != group) {
            group = cvar.group;
            fmt::print("\n@export_group(\"{}\")\n", group);
        }
        print_property(cvar);
    }
}
