#include "cvars/quantity.hpp"

#include "base/text.hpp"

namespace strafelab {

Quantity quantity_of(std::string_view text, std::string_view unit, float metres_per_unit) {
    text = trimmed(text);
    const std::string_view number =
        text.substr(0, text.find_last_of("0123456789.", text.find('/')) + 1);
    const std::string typed = lowered(trimmed(text.substr(number.size())));
    if (typed == unit) {
        return {number};
    }
    if (unit == "s" && typed == "ms") {
        return {number, 0.001};
    }
    if (constexpr std::string_view units = "units"; unit.starts_with(units)) {
        const std::string per_time{unit.substr(units.size())};
        const double metre = 1.0 / double{metres_per_unit};
        for (const auto& [name, scale] :
             {std::pair{"m", metre}, {"cm", metre / 100.0}, {"u", 1.0}}) {
            if (typed == name || typed == name + per_time) {
                return {number, scale};
            }
        }
        if (typed == "km/h" && per_time == "/s") {
            return {number, metre / 3.6};
        }
    }
    return {text};
}

float parse_quantity(const Cvar& cvar, std::string_view text, float metres_per_unit, double scale) {
    const Quantity quantity = quantity_of(text, cvar.unit, metres_per_unit);
    return cvar.parse(quantity.number, quantity.number == trimmed(text) ? scale : quantity.scale);
}

}  // namespace strafelab
