#pragma once

#include "lab/profile/cached.hpp"
#include "tools/measure/measure.hpp"
#include "ui/theme.hpp"

namespace strafelab {

/// The feel of some settings, measured again only when they change.
class FeelCache {
public:
    const Feel& of(const Settings& settings) {
        return last_.of(settings, [&settings] { return feel_of(settings); });
    }

private:
    Cached<Settings, Feel> last_;
};

/// Speed from rest and to rest, the jump and the wall, with the preset's own faintly behind.
void draw_curves(const Theme& theme, const Rect& rect, const Settings& settings, const Feel& feel,
                 const Feel& preset);

}  // namespace strafelab
