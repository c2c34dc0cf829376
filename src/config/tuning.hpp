#pragma once

#include "cvars/cvar.hpp"
#include "game/tuning.hpp"
#include "level/level.hpp"

#include <strafelab/settings.hpp>

#include <string>
#include <string_view>
#include <vector>

namespace strafelab {

/// Throws `Error` for an unknown name.
[[nodiscard]] Tuning tuning_of(std::string_view preset_name);

[[nodiscard]] Cvars cvars_of(Tuning& tuning);

struct Assignment {
    std::string name;
    std::string value;
};

/// What turns one table's values into another's. They must have the same rows.
[[nodiscard]] std::vector<Assignment> differences(const Cvars& from, const Cvars& to);
[[nodiscard]] std::vector<Assignment> differences(Tuning from, Tuning to);

/// The shortest .cfg text for a tuning: its preset, and what differs from that.
[[nodiscard]] std::string brief_cfg(const Tuning& tuning);

/// The same for all tunings that move the player alike, whatever their lean and bob.
[[nodiscard]] std::string movement_hash(Tuning tuning);

// The settings that a sign offers. A map is a stranger's text: it may set movement cvars, and run
// nothing. These throw `Error` for an offer that is anything else.

[[nodiscard]] Tuning with_offer(Tuning tuning, const Sign& sign);

/// Puts the offered cvars back as they are in `before`. If that has them already, flips the
/// switches.
[[nodiscard]] Tuning without_offer(Tuning tuning, const Sign& sign, Tuning before);

}  // namespace strafelab
