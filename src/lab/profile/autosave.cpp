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
      saved_a_(stored.tuning), saved_b_(tuner.set_b()), saved_revision_(tuner.history().revision()),
      preset_is_from_command_line_(seen_.tuning.preset != stored.tuning.preset) {}

void Autosave::save() {
    try {
        save_config();
    } catch (const Error&) {
        notices_.attempt_quietly([this] { save_set_b(); });
        throw;
    }
    save_set_b();
    save_history();
}

void Autosave::save_config() {
    const Config now = tuner_.own_config();
    if (now == seen_) {
        return;
    }
    const bool chose_preset =
        now.tuning.preset != seen_.tuning.preset || now.own_preset != seen_.own_preset;
    Tuning set_a = saved_a_;
    if (chose_preset) {
        set_a = now.tuning;
    } else if (!preset_is_from_command_line_) {
        carry_over(seen_.tuning, now.tuning, set_a);
    } else if (now.tuning != seen_.tuning && !std::exchange(warned_unsaved_, true)) {
        notices_.tell("Changes to a preset from the command line do not replace your saved set A. "
                      "Save them as a preset, in the Files tab");
    }
    const auto change = [&](Config& stored) {
        carry_over(seen_.preferences, now.preferences, stored.preferences);
        carry_over(seen_.bindings, now.bindings, stored.bindings);
        if (set_a != saved_a_) {
            if (stored.tuning != saved_a_ && stored.tuning != set_a) {
                profile_.presets().back_up_set('A', stored.tuning, notices_);
            }
            stored.tuning = set_a;
        }
    };
    profile_.change_config(change, notices_);
    preset_is_from_command_line_ = preset_is_from_command_line_ && !chose_preset;
    saved_a_ = set_a;
    seen_ = now;
}

void Autosave::save_set_b() {
    const Tuning now = tuner_.own_set_b();
    const bool has_changed = now != saved_b_;
    if (!has_changed && tuner_.history().revision() == saved_revision_) {
        return;
    }
    // With no file, set B would start as a copy of set A and so differ from the history's.
    Notices ignored;
    const std::optional<Tuning> stored = profile_.load_set_b(ignored);
    if (stored && (!has_changed || stored == now)) {
        saved_b_ = now;
        return;
    }
    if (stored && stored != saved_b_) {
        profile_.presets().back_up_set('B', *stored, notices_);
    }
    profile_.save_set_b(now, notices_);
    saved_b_ = now;
}

void Autosave::save_history() {
    if (const TuningHistory& history = tuner_.history(); history.revision() != saved_revision_) {
        profile_.save_history(history);
        saved_revision_ = history.revision();
    }
}

}  // namespace strafelab
