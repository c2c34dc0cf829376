#include "lab/profile/tuner.hpp"

#include "config/tuning.hpp"

#include <fmt/format.h>

#include <utility>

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
    return_offer();
    if (!plays_b_) {
        swap_sets();
    }
    config_.tuning = tuning;
}

Tuning Tuner::own(Set set) const {
    Tuning tuning = set == Set::a ? set_a() : set_b();
    if (!loan_ || loan_->set != set || loan_->after.preset != tuning.preset) {
        return tuning;
    }
    Loan loan = *loan_;
    const Cvars now = cvars_of(tuning);
    const Cvars before = cvars_of(loan.before);
    const Cvars after = cvars_of(loan.after);
    for (std::size_t row = 0; row < now.size(); ++row) {
        if (now[row].get() == after[row].get()) {
            now[row].set(before[row].get());
        }
    }
    return tuning;
}

void Tuner::use_offer(const Sign& sign) {
    const bool undoes = loan_ && loan_->sign.offer == sign.offer && own(set_in_play()) != playing();
    return_offer();
    if (undoes) {
        return;
    }
    Tuning after = with_offer(playing(), sign);
    if (after == playing()) {
        after = without_offer(after, sign, preset());
    }
    loan_ = {sign, set_in_play(), playing(), after};
    config_.tuning = after;
}

void Tuner::return_offer() {
    if (loan_) {
        (loan_->set == set_in_play() ? config_.tuning : other_) = own(loan_->set);
        loan_.reset();
    }
}

std::optional<std::filesystem::path> Tuner::save_preset(std::string_view name) {
    auto kept = profile_.save_preset(name, playing());
    own_presets_ = profile_.presets();
    title_.forget();
    return kept;
}

const Tuning& Tuner::preset() const {
    return preset_.of(playing().preset, [this] { return tuning_of(playing().preset); });
}

std::string Tuner::title_of(const Tuning& tuning) const {
    return title_.of(tuning, [&] { return title_among(own_presets_, tuning); });
}

}  // namespace strafelab
