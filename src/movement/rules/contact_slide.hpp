#pragma once

// The slide of Quake, QuakeWorld and Quake II: clip against the surfaces met since the last move.

#include "movement/rules/slide.hpp"

namespace strafelab {

/// Where those three games differ.
struct ContactRules {
    /// The velocity that each clip starts from.
    enum class Source {
        last_advance,  ///< As it was when the box last moved.
        slide_start,   ///< As it was when the slide began.
        last_clip,     ///< The result of the clip before, so that clips add up.
    };

    Source source = Source::last_advance;
    float overclip = 1.0F;               ///< Above 1, a hit bounces back a little.
    bool crease_from_last_clip = false;  ///< Else from the velocity that hit the crease.
    bool start_solid_traps = false;      ///< Else only a sweep that stays in solid does.
};

/// Makes `move`. A trapped one keeps its velocity: what that costs is each game's own matter.
void slide_on_contacts(const Tick& tick, Move& move, const ContactRules& rules);

}  // namespace strafelab
