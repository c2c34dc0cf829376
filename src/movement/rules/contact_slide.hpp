#pragma once

// The slide move of Quake and of its descendants other than Quake III: clip against the surfaces
// met since the last move.

#include "movement/rules/slide.hpp"

namespace strafelab {

/// Where those games differ.
struct ContactRules {
    /// The velocity that each clip starts from.
    enum class Source {
        last_advance,  ///< As it was when the box last moved.
        slide_start,   ///< As it was when the slide began.
        last_clip,     ///< The result of the clip before, so that clips add up.
    };

    Source source = Source::last_advance;
    float overclip = 1.0F;               ///< Above 1, a hit bounces back a little.
    bool crease_from_last_clip = false;  ///< If false, a crease takes the velocity that hit it.
    bool start_solid_traps = false;      ///< If false, only a sweep that stays in solid traps.
    float crawl = 0.1F;                  ///< Smaller parts of a clipped velocity become zero.
    bool clips_twice = false;  ///< If rounding leaves the velocity pointing into the surface.
    bool unit_crease = false;  ///< If false, a crease that is not a right angle slows the player.
    bool glances = false;      ///< A lone contact only turns the velocity, even backward.
    bool stalls = false;       ///< A slide that gets nowhere loses its velocity.
    /// The surf servers' fix: a sweep that sticks in a ramp is tried again from just off it.
    bool ramp_fix = false;
};

/// Makes `move`. A trapped move keeps its velocity: each game decides what to do about that.
void slide_on_contacts(const Tick& tick, Move& move, const ContactRules& rules);

}  // namespace strafelab
