#pragma once

#include <strafelab/settings.hpp>

#include <string>

namespace strafelab {

/// The launcher.
struct Blast {
    float speed = 1000.0F;  ///< Units/s.
    float power = 120.0F;   ///< Strength at the centre.
    float push = 4.0F;      ///< Units/s for each point of strength.
    float reload = 0.8F;    ///< Seconds.
    bool operator==(const Blast&) const = default;
};

/// The cvars that affect a run. A preset sets them, a recording stores them, and A/B swaps them.
struct Tuning {
    std::string preset = "default";  ///< The built-in one that it started from.
    Settings settings;
    Blast blast;
    bool harm = true;   ///< Lava, slime and weak `trigger_hurt`s take health.
    bool items = true;  ///< A map's weapons and power-ups work.
    bool operator==(const Tuning&) const = default;
};

}  // namespace strafelab
