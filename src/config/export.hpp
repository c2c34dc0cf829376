#pragma once

// The cvar table as text for people and other programs.

#include "config/config.hpp"

#include <optional>
#include <string>

namespace strafelab {

enum class ExportFormat { cfg, json };

/// Every cvar of a tuning that its model reads or that has been changed. With `metres_per_unit`,
/// lengths, speeds and accelerations are in metres.
[[nodiscard]] std::string export_tuning(Tuning tuning, ExportFormat format,
                                        std::optional<float> metres_per_unit);

[[nodiscard]] std::string cvars_as_json(Config config);

/// The reference page.
[[nodiscard]] std::string cvars_as_markdown(Config config);

/// One line, for the console.
[[nodiscard]] std::string describe(const Cvar& cvar);

/// The double that prints as a float's shortest decimal, where a cast would print 0.10000000149.
[[nodiscard]] double tidy(float value);

}  // namespace strafelab
