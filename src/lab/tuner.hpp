#pragma once

#include "lab/memo.hpp"
#include "lab/profile.hpp"
#include "level/level.hpp"

#include <map>
#include <optional>
#include <string>
#include <utility>

namespace strafelab {

/// The config in use, and the ways to change its tuning: two sets, presets and signs' offers.
class Tuner {
public:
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

    void swap_sets();
    void copy_to_other() { other_ = playing(); }

    /// Plays it as set B, and leaves set A as it is.
    void play_as_b(const Tuning& tuning);

    /// Takes what the sign offers or, if that is taken already, gives it back. Throws `Error`.
    void use_offer(const Sign& sign);

    /// Throws `Error`.
    void save_preset(std::string_view name);

    // These read a preset's text only when the answer may have changed, so a frame can call them.

    /// What `reset` goes back to.
    [[nodiscard]] const Tuning& preset() const;

    /// The name of the preset that it equals, or such as "quake, 2 changes".
    [[nodiscard]] std::string title_of(const Tuning& tuning) const;

private:
    const Profile& profile_;
    Config config_;
    Tuning other_;
    bool plays_b_ = false;
    std::map<std::string, Tuning> own_presets_;

    /// The tuning before and after the offer last taken, so that the same key can undo it.
    std::optional<std::pair<Tuning, Tuning>> taken_offer_;

    mutable Memo<std::string, Tuning> preset_;
    mutable Memo<Tuning, std::string> title_;
};

}  // namespace strafelab
