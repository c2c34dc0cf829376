#include "lab/profile/autosave.hpp"

#include <utility>

namespace strafelab {
namespace {

void carry_over(const Bindings& before, const Bindings& now, Bindings& stored) {
    for (const auto& [key, command] : before) {
        if (!now.contains(key)) {
            stored.erase(key);
        }
    }
    for (const auto& [key, command] : now) {
        if (!before.contains(key) || before.at(key) != command) {
            stored[key] = command;
        }
    }
}

/// Makes in `stored` the changes that lead from `before` to `now`.
template <class Values>
void carry_over(Values before, Values now, Values& stored) {
    const Cvars from = cvars_of(before);
    const Cvars to = cvars_of(now);
    const Cvars target = cvars_of(stored);
    for (std::size_t row = 0; row < to.size(); ++row) {
        if (to[row].get() != from[row].get()) {
            target[row].set(to[row].get());
        }
    }
}

}  // namespace

Autosave::Autosave(const Config& stored, const Tuner& tuner, const Profile& profile,
                   Notices& notices)
    : tuner_(tuner), profile_(profile), notices_(notices), seen_(tuner.config()),
      seen_b_(tuner.set_b()), preset_is_borrowed_(seen_.tuning.preset != stored.tuning.preset) {}

void Autosave::save() {
    try {
        save_config();
    } catch (const Error&) {
        notices_.attempt_quietly([this] { save_set_b(); });
        throw;
    }
    save_set_b();
}

void Autosave::skip_set_b() {
    seen_b_ = tuner_.own(Tuner::Set::b);
    b_is_borrowed_ = true;
}

Config Autosave::own_config() const {
    Config config = tuner_.config();
    config.tuning = tuner_.own(Tuner::Set::a);
    return config;
}

void Autosave::save_config() {
    const Config now = own_config();
    if (now == seen_) {
        return;
    }
    const bool chose_preset = now.tuning.preset != seen_.tuning.preset;
    const auto change = [&](Config& stored) {
        carry_over(seen_.preferences, now.preferences, stored.preferences);
        carry_over(seen_.bindings, now.bindings, stored.bindings);
        if (chose_preset) {
            stored.tuning = now.tuning;
        } else if (!preset_is_borrowed_) {
            carry_over(seen_.tuning, now.tuning, stored.tuning);
        } else if (now.tuning != seen_.tuning && !std::exchange(warned_unsaved_, true)) {
            notices_.tell("Changes to a preset from the command line are kept only if you save "
                          "them, in Files");
        }
    };
    profile_.change_config(change, notices_);
    preset_is_borrowed_ = preset_is_borrowed_ && !chose_preset;
    seen_ = now;
}

void Autosave::save_set_b() {
    const Tuning now = tuner_.own(Tuner::Set::b);
    if (now == seen_b_) {
        return;
    }
    const auto change = [&](std::optional<Tuning>& stored) {
        if (stored && !b_is_borrowed_ && now.preset == seen_b_.preset) {
            carry_over(seen_b_, now, *stored);
        } else {
            stored = now;
        }
    };
    profile_.change_set_b(change, notices_);
    b_is_borrowed_ = false;
    seen_b_ = now;
}

}  // namespace strafelab
