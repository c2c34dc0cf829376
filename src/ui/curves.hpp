#pragma once

#include "feel/measure.hpp"
#include "ui/theme.hpp"

namespace strafelab {

/// The feel of some settings, measured again only when they change.
class FeelCache {
public:
    const Feel& of(const Settings& settings) {
        if (settings_ != settings) {
            settings_ = settings;
            feel_ = feel_of(settings);
        }
        return feel_;
    }

private:
    std::optional<Settings> settings_;
    Feel feel_;
};

/// Speed from rest and to rest, the jump and the wall, with the preset's own faintly behind.
void draw_curves(const Theme& theme, glm::vec2 at, glm::vec2 size, const Settings& settings,
                 const Feel& feel, const Feel& preset);

}  // namespace strafelab
