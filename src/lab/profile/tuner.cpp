#include "lab/profile/tuner.hpp"

#include "base/text.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

namespace strafelab {
namespace {

/// Empty if none has those cvars.
std::string name_among(const std::map<std::string, Tuning>& presets, const Tuning& tuning) {
    const auto found = std::ranges::find_if(
        presets, [&tuning](const auto& preset) { return preset.second == tuning; });
    return found == presets.end() ? "" : found->first;
}

std::string title_with_changes(const std::string& name, const Tuning& preset,
                               const Tuning& tuning) {
    const std::size_t changes = differences(preset, tuning).size();
    return changes == 0 ? name
                        : fmt::format("{}, {} change{}", name, changes, changes > 1 ? "s" : "");
}

}  // namespace

Tuner::Tuner(const Tuning& stored, Config launched, const Profile& profile, Notices& notices)
    : profile_(profile), notices_(notices),
      config_(std::move(launched)), state_{{stored},
                                           {profile.load_set_b(notices).value_or(stored)}},
      history_(profile.load_history(notices).value_or(TuningHistory{state_})),
      own_presets_(profile.presets().all()) {
    // Only the history says which of the user's presets a set started from.
    const auto complete = [this](TuningSet& set, const TuningSet& last) {
        const bool is_built_in = set.tuning == tuning_of(set.tuning.preset);
        set.own_preset = set.tuning == last.tuning && !last.own_preset.empty() ? last.own_preset
                         : is_built_in                                         ? ""
                                       : name_among(own_presets_, set.tuning);
    };
    complete(state_.a, history_.current().a);
    complete(state_.b, history_.current().b);
    history_.record(state_);
    if (config_.own_preset.empty() && playing().preset == stored.preset) {
        config_.own_preset = state_.a.own_preset;
    }
    record();
}

TuningState Tuner::state() const {
    TuningState state = state_;
    state.playing() = {config_.tuning, config_.own_preset};
    if (own_fov_ && state.fov_of_b != config_.preferences.display.fov) {
        state.fov_of_b.reset();  // The player has chosen a field of view of their own.
    }
    return state;
}

void Tuner::play(TuningState state) {
    float& fov = config_.preferences.display.fov;
    if (const std::optional<float> own = std::exchange(own_fov_, std::nullopt);
        own && state_.fov_of_b == fov) {
        fov = *own;
    }
    state_ = std::move(state);
    config_.tuning = state_.playing().tuning;
    config_.own_preset = state_.playing().own_preset;
    if (state_.plays_b && state_.fov_of_b) {
        own_fov_ = std::exchange(fov, *state_.fov_of_b);
    }
}

void Tuner::record() {
    TuningState now = state();
    if (now.borrowed && without_offer(now).b.tuning != now.borrowed->tuning) {
        const Tuning own_b = now.borrowed->own_b.tuning;
        now.borrowed.reset();
        if (own_b != now.a.tuning) {
            notices_.attempt([&] { profile_.presets().back_up_set('B', own_b, notices_); });
        }
    }
    if (now.playing().own_preset != history_.current().playing().own_preset) {
        reread_presets();  // Another window may have saved it.
    }
    history_.record(now);
    play(std::move(now));
}

void Tuner::end_step() {
    if (!is_dragging_) {
        record();
    }
}

Config Tuner::own_config() const {
    const TuningState now = state();
    Config config = config_;
    config.tuning = own_state(now).a.tuning;
    config.own_preset = now.a.own_preset;
    if (own_fov_ && now.fov_of_b) {
        config.preferences.display.fov = *own_fov_;
    }
    return config;
}

void Tuner::swap_sets() {
    record();
    TuningState next = state();
    next.plays_b = !next.plays_b;
    play(std::move(next));
}

void Tuner::copy_to_other() {
    TuningState next = state();
    (next.plays_b ? next.a : next.b) = next.playing();
    play(std::move(next));
}

void Tuner::borrow(const Tuning& tuning, std::optional<float> fov) {
    // NOLINTNEXTLINE(performance-unnecessary-copy-initialization): the next line may change it.
    const Tuning borrowed = tuning;
    return_offer();
    record();
    TuningState next = state();
    const TuningSet own_b = own_state(next).b;
    const bool is_own = own_b.tuning == borrowed;
    next.b = is_own ? own_b : TuningSet{borrowed};
    next.borrowed = is_own ? std::nullopt : std::optional{TuningState::Borrowed{borrowed, own_b}};
    next.fov_of_b = fov;
    next.plays_b = true;
    play(std::move(next));
    record();
}

void Tuner::borrow_for_map(const Tuning& tuning) {
    map_loan_ = {tuning, map_loan_ ? map_loan_->played_own_b : plays_b() && !state_.borrowed};
    borrow(tuning);
}

void Tuner::leave_map() {
    if (!map_loan_) {
        return;
    }
    const bool played_own_b = map_loan_->played_own_b;
    map_loan_.reset();
    record();
    TuningState next = state();
    if (next.borrowed) {
        next.b = next.borrowed->own_b;
    } else if (next.plays_b && !played_own_b) {
        notices_.tell("The tuning that you changed on the last map is saved as your set B.");
    }
    next.plays_b = next.plays_b && played_own_b;
    next.borrowed.reset();
    play(std::move(next));
    record();
}

void Tuner::use_offer(const Sign& sign) {
    TuningState next = without_offer(state());
    Tuning& tuning = next.playing().tuning;
    const bool gives_back =
        state_.offer && state_.offer->sign.offer == sign.offer && tuning != playing();
    if (!gives_back) {
        Tuning after = with_offer(tuning, sign);
        if (after == tuning) {
            after = without_offer(after, sign, preset());
        }
        next.offer = {sign, next.plays_b, tuning, after};
        tuning = after;
    }
    play(std::move(next));
}

void Tuner::return_offer() {
    if (state_.offer) {
        record();
        history_.rewrite([](TuningState step) { return without_offer(std::move(step)); });
        play(history_.current());
    }
}

std::string Tuner::change_text(const TuningState& step) const {
    const bool is_of_b = step.a.tuning == set_a();
    const Tuning& from = is_of_b ? set_b() : set_a();
    const TuningSet& to = is_of_b ? step.b : step.a;
    const std::vector<Assignment> changes = differences(from, to.tuning);
    if (changes.size() == 1 && from.preset == to.tuning.preset) {
        return fmt::format("{}{} to {}", is_of_b ? "set B's " : "", changes.front().name,
                           changes.front().value);
    }
    return fmt::format("set {} to {}{}", is_of_b ? 'B' : 'A', title_of_set(to),
                       is_of_b && plays_b() && !step.plays_b ? ", and play set A" : "");
}

void Tuner::undo() {
    record();
    if (history_.previous() == nullptr) {
        notices_.tell("There is nothing to undo");
        return;
    }
    notices_.tell("Undo: " + change_text(*history_.previous()));
    history_.undo();
    play(history_.current());
}

void Tuner::redo() {
    record();
    if (history_.next() == nullptr) {
        notices_.tell("There is nothing to redo");
        return;
    }
    notices_.tell("Redo: " + change_text(*history_.next()));
    history_.redo();
    play(history_.current());
}

void Tuner::reread_presets() {
    own_presets_ = profile_.presets().all();
    title_.forget();
}

void Tuner::save_preset(std::string_view name) {
    const bool replaced = profile_.presets().save(name, playing());
    reread_presets();
    config_.own_preset = profile_.presets().find(name).value_or("").stem().string();
    notices_.tell("Saved the preset " + lowered(name) +
                  (replaced ? ". The old one can be restored in the Files tab" : ""));
}

void Tuner::rename_preset(std::string_view from, std::string_view to) {
    profile_.presets().rename(from, to);
    record();
    history_.rewrite([&](TuningState step) {
        for (TuningSet* set : {&step.a, &step.b}) {
            set->own_preset =
                lowered(set->own_preset) == lowered(from) ? lowered(to) : set->own_preset;
        }
        return step;
    });
    play(history_.current());
    reread_presets();
    notices_.tell(fmt::format("Renamed the preset {} to {}", one_line(from), lowered(to)));
}

void Tuner::delete_preset(std::string_view name) {
    profile_.presets().remove(name);
    reread_presets();
    notices_.tell("Deleted the preset " + one_line(name) + ". It can be restored in the Files tab");
}

void Tuner::restore_preset(std::string_view name) {
    const std::string restored = profile_.presets().restore(name);
    reread_presets();
    notices_.tell("Restored the preset " + restored + ". Choose it to play it");
}

const Tuning& Tuner::preset() const {
    if (map_loan_ && plays_b() && config_.own_preset.empty() &&
        playing().preset == map_loan_->tuning.preset) {
        return map_loan_->tuning;
    }
    const auto own = own_presets_.find(config_.own_preset);
    return own != own_presets_.end()
               ? own->second
               : preset_.of(playing().preset, [this] { return tuning_of(playing().preset); });
}

std::string Tuner::title_of(const Tuning& tuning) const {
    return title_of_set({tuning, tuning == playing() ? config_.own_preset : ""});
}

std::string Tuner::title_of_set(const TuningSet& set) const {
    return title_.of(set, [&] {
        const auto& [tuning, own_preset] = set;
        if (const auto own = own_presets_.find(own_preset); own != own_presets_.end()) {
            return title_with_changes(own_preset, own->second, tuning);
        }
        const Tuning built_in = tuning_of(tuning.preset);
        const std::string name = tuning == built_in ? "" : name_among(own_presets_, tuning);
        return name.empty() ? title_with_changes(tuning.preset, built_in, tuning) : name;
    });
}

}  // namespace strafelab
