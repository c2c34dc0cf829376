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
    // The step is also the speed of a drag. Most ranges are far wider than their usual values.
    const char* step = cvar.is_whole ? "1" : (cvar.value >= 100.0F ? "0.1" : "0.001");
    const char* slider = cvar.min >= 0.0F && cvar.max >= 1000.0F ? "exp," : "";
    return {cvar.is_whole ? "int" : "float", "RANGE",
            fmt::format("{},{},{},{}suffix:{}", cvar.min, cvar.max, step, slider, cvar.unit)};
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
class_name StrafelabCvars
extends Resource
## The cvars of a [StrafelabTuning]. Make one of those, and not one of these.
##
## Lengths are in units, of about an inch. This file is generated from the library's table.


func get_cvar(_cvar: String) -> float:
	return 0.0


func set_cvar(_cvar: String, _value: float) -> void:
	pass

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
