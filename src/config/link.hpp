#pragma once

// A feel as the part of a web address that follows its `#`, such as `preset=quake3&sv_friction=7`.

#include "config/tuning.hpp"

#include <optional>

namespace strafelab {

/// All that a link can say. Links come from strangers, so they hold no command, key or file.
struct Link {
    std::optional<Tuning> tuning;
    std::optional<float> fov;
    std::optional<int> station;  ///< A spawn point, counted from 1.
};

/// Whether a line of text is an address with settings after its `#`.
[[nodiscard]] bool is_link(std::string_view line);

/// Reads what follows the first `#`. Each part that is skipped adds a line to `problems`.
[[nodiscard]] Link read_link(std::string_view address, std::vector<std::string>& problems);

/// From the `#` on.
[[nodiscard]] std::string link_text(const Link& link);

}  // namespace strafelab
