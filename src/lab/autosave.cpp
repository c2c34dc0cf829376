#include "lab/autosave.hpp"

#include <utility>

namespace strafelab {
namespace {

void carry_over(const Cvars& stored, const Cvars& launched, const Cvars& now) {
    for (std::size_t row = 0; row < now.size(); ++row) {
        if (now[row].get() != launched[row].get()) {
            stored[row].set(now[row].get());
        }
    }
}

/// What to save: `stored`, with the changes that the player made between `launched` and `now`.
/// So what the command line set is not saved, and nor is tuning on top of a preset that it set.
Config with_changes(Config stored, Config launched, Config now) {
    carry_over(cvars_of(stored.preferences), cvars_of(launched.preferences),
               cvars_of(now.preferences));
    Tuning& tuning = now.tuning;
    if (tuning.preset != launched.tuning.preset) {
        stored.tuning = tuning;
    } else if (tuning.preset == stored.tuning.preset) {
        carry_over(cvars_of(stored.tuning), cvars_of(launched.tuning), cvars_of(tuning));
    }
    for (const auto& [key, command] : launched.bindings) {
        if (!now.bindings.contains(key)) {
            stored.bindings.erase(key);
        }
    }
    for (const auto& [key, command] : now.bindings) {
        if (launched.bindings[key] != command) {
            stored.bindings[key] = command;
        }
    }
    return stored;
}

}  // namespace

Autosave::Autosave(Config stored, const Tuner& tuner, const Profile& profile, Notices& notices)
    : tuner_(tuner), profile_(profile), notices_(notices), stored_(std::move(stored)),
      launched_(tuner.config()), saved_(stored_), saved_b_(tuner.set_b()) {}

void Autosave::pass(double seconds) {
    constexpr double interval = 2.0;
    since_save_ += seconds;
    if (since_save_ > interval) {
        since_save_ = 0.0;
        notices_.attempt([this] { save(); });
    }
}

void Autosave::save() {
    const Tuning& a = tuner_.set_a();
    const Tuning& b = tuner_.set_b();
    Config with_a = tuner_.config();
    with_a.tuning = a;
    const Config wanted = with_changes(stored_, launched_, with_a);
    if (a != launched_.tuning && a.preset != wanted.tuning.preset &&
        !std::exchange(warned_unsaved_, true)) {
        notices_.tell(
            "Changes to a preset from the command line are kept only if you save them, in Files");
    }
    if (std::exchange(saved_b_, b) != b) {
        profile_.save_set_b(b);
    }
    if (wanted != saved_) {
        saved_ = wanted;  // First, so that a failure is reported once.
        profile_.save_config(wanted);
    }
}

}  // namespace strafelab
