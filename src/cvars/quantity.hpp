#pragma once

#include "cvars/cvar.hpp"

#include <string_view>

namespace strafelab {

/// A number that was typed with its unit, such as "6 m/s" or "100ms".
struct Quantity {
    std::string_view number;
    double scale = 1.0;  ///< Turns it into the unit that was wanted.
};

/// Splits off a unit that can be turned into `unit`, which is a cvar's or a figure's. Any other
/// stays in the number.
[[nodiscard]] Quantity quantity_of(std::string_view text, std::string_view unit,
                                   float metres_per_unit);

/// As `Cvar::parse`, but the value may have a unit. `scale` is for one that has none.
[[nodiscard]] float parse_quantity(const Cvar& cvar, std::string_view text, float metres_per_unit,
                                   double scale = 1.0);

}  // namespace strafelab
