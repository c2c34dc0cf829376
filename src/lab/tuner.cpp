#include "lab/tuner.hpp"

#include "config/offers.hpp"

#include <fmt/core.h>

namespace strafelab {
namespace {

std::string title_among(const std::map<std::string, Tuning>& own_presets, const Tuning& tuning) {
    const std::size_t changes = differences(tuning_of(tuning.preset), tuning).size();
    if (changes == 0) {
        return tuning.preset;
    }
    for (const auto& [name, saved] : own_presets) {
        if (saved == tuning) {
            return name;
        }
    }
    return fmt::format("{}, {} change{}", tuning.preset, changes, changes > 1 ? "s" : "");
}

}  // namespace

Tuner::Tuner(Config launched, const Profile& profile, Notices& notices)
    : profile_(profile), config_(std::move(launched)),
      other_(profile.load_set_b(notices).value_or(config_.tuning)),
      own_presets_(profile.presets()) {}

void Tuner::swap_sets() {
    std::swap(config_.tuning, other_);
    plays_b_ = !plays_b_;
}

void Tuner::play_as_b(const Tuning& tuning) {
    if (!plays_b_) {
        swap_sets();
    }
    config_.tuning = tuning;
}

void Tuner::use_offer(const Sign& sign) {
    Tuning& tuning = config_.tuning;
    const Tuning offered = with_offer(tuning, sign);
    if (offered != tuning) {
        taken_offer_ = {tuning, offered};
        tuning = offered;
        return;
    }
    // A second press undoes the first or, failing that, goes back to the preset's values.
    const bool can_undo = taken_offer_ && taken_offer_->second == tuning;
    tuning = without_offer(tuning, sign, can_undo ? taken_offer_->first : preset());
}

void Tuner::save_preset(std::string_view name) {
    profile_.save_preset(name, playing());
    own_presets_ = profile_.presets();
    title_.forget();
}

const Tuning& Tuner::preset() const {
    return preset_.of(playing().preset, [this] { return tuning_of(playing().preset); });
}

std::string Tuner::title_of(const Tuning& tuning) const {
    return title_.of(tuning, [&] { return title_among(own_presets_, tuning); });
}

}  // namespace strafelab
