#include "lab/features/map_presets.hpp"

#include "cvars/presets.hpp"
#include "lab/features/courses.hpp"
#include "lab/session/map_choice.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace strafelab {

std::string_view MapPresets::offered_preset() const {
    constexpr double offer_seconds = 20.0;
    const Session& session = lab.session;
    if (since_offer_ >= offer_seconds || session.map().is_built_in() || !session.is_live() ||
        lab.feature<Courses>().current() != nullptr) {
        return {};
    }
    const std::string& playing = session.tuning().preset;
    return offered_preset_.of(playing,
                              [&] { return preset_to_offer(session.map().level(), playing); });
}

void MapPresets::take_offer() {
    if (const std::string_view preset = offered_preset(); !preset.empty()) {
        play(preset);
        remember(preset);
    }
}

void MapPresets::play(std::string_view preset) {
    lab.tuner.borrow_for_map(tuning_of(preset));
    lab.notices.tell(fmt::format("The {} preset is now set B. Set A is as you left it.", preset));
    since_offer_ = 0.0;
}

void MapPresets::remember(std::string_view preset) {
    has_chosen_ = true;
    lab.profile.set_preset_for(lab.session.map().file().value_or(""), std::string{preset});
}

void MapPresets::on_reset(const Reset& reset) {
    if (reset.changes_map()) {
        offered_preset_.forget();
    }
    if (reset.cause == Reset::Cause::map_opened) {
        is_new_map_ = true;
        since_offer_ = 0.0;
        has_chosen_ = false;
    }
}

void MapPresets::on_frame(double seconds) {
    since_offer_ += seconds;
    const OpenMap& map = lab.session.map();
    const bool is_new = std::exchange(is_new_map_, false);
    if (map.is_built_in() || !lab.session.is_live()) {
        return;
    }
    const std::string playing = lab.tuner.playing().preset;
    if (const std::string saved = is_new ? lab.profile.preset_for(map.file().value_or("")) : "";
        is_built_in_preset(saved)) {
        has_chosen_ = true;
        if (saved != playing) {
            play(saved);
        }
    } else if (has_chosen_ && playing != last_played_) {
        // Going back to one's own tuning is a choice too.
        remember(std::ranges::count(presets_for(map.level()), playing) > 0 ? playing : "");
    }
    last_played_ = lab.tuner.playing().preset;
}

}  // namespace strafelab
