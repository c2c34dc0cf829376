#pragma once

#include "lab/lab.hpp"

namespace strafelab {

/// Offers the preset that a map was made for, and remembers for each map which one was taken.
class MapPresets : public Feature {
public:
    using Feature::Feature;

    /// The preset that `take_offer` would play, for a while after a map is opened; else empty.
    [[nodiscard]] std::string_view offered_preset() const;
    void take_offer();

    /// Leaves the tuning alone for the open map, whatever was chosen for it before.
    void keep_present_tuning() { is_new_map_ = false; }

    void on_reset(const Reset& reset) override;
    void on_frame(double seconds) override;

private:
    void play(std::string_view preset);
    void remember(std::string_view preset);

    bool is_new_map_ = true;
    double since_offer_ = 0.0;
    bool has_chosen_ = false;  ///< On the open map. From then on each change of preset is saved.
    std::string last_played_;  ///< The preset of the last frame.
    mutable Cached<std::string, std::string_view> offered_preset_;  ///< By the preset in play.
};

}  // namespace strafelab
