#pragma once

#include "lab/profile/cached.hpp"
#include "lab/profile/profile.hpp"
#include "level/level.hpp"

#include <map>
#include <optional>
#include <string>

namespace strafelab {

/// The config in use, and the ways to change its tuning: two sets, presets and signs' offers.
class Tuner {
public:
    enum class Set { a, b };

    /// Set B and the user's own presets come from the profile.
    Tuner(Config launched, const Profile& profile, Notices& notices);

    /// Its tuning is the set that is being played.
    [[nodiscard]] Config& config() { return config_; }
    [[nodiscard]] const Config& config() const { return config_; }
    [[nodiscard]] const Tuning& playing() const { return config_.tuning; }
    [[nodiscard]] const Tuning& other() const { return other_; }

    [[nodiscard]] bool plays_b() const { return plays_b_; }
    [[nodiscard]] const Tuning& set_a() const { return plays_b_ ? other_ : playing(); }
    [[nodiscard]] const Tuning& set_b() const { return plays_b_ ? playing() : other_; }

    /// A set without what a sign has lent.
    [[nodiscard]] Tuning own(Set set) const;

    void swap_sets();
    void copy_to_other() { other_ = playing(); }

    /// Plays it as set B, and leaves set A as it is.
    void play_as_b(const Tuning& tuning);

    /// Borrows what the sign offers or, if that is taken already, gives it back. Throws `Error`.
    void use_offer(const Sign& sign);

    /// The sign whose offer is borrowed; null if there is none.
    [[nodiscard]] const Sign* offering_sign() const { return loan_ ? &loan_->sign : nullptr; }
    void keep_offer() { loan_.reset(); }

    /// Cvars that the player has changed since they were borrowed stay as they are.
    void return_offer();

    /// Returns where an earlier preset of that name is kept. Throws `Error`.
    std::optional<std::filesystem::path> save_preset(std::string_view name);

    // These read a preset's text only when the answer may have changed, so a frame can call them.

    /// What `reset` goes back to.
    [[nodiscard]] const Tuning& preset() const;

    /// The name of the preset that it equals, or such as "quake, 2 changes".
    [[nodiscard]] std::string title_of(const Tuning& tuning) const;

private:
    struct Loan {
        Sign sign;
        Set set;
        Tuning before;
        Tuning after;
    };

    [[nodiscard]] Set set_in_play() const { return plays_b_ ? Set::b : Set::a; }

    const Profile& profile_;
    Config config_;
    Tuning other_;
    bool plays_b_ = false;
    std::map<std::string, Tuning> own_presets_;
    std::optional<Loan> loan_;

    mutable Cached<std::string, Tuning> preset_;
    mutable Cached<Tuning, std::string> title_;
};

}  // namespace strafelab
