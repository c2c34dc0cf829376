#pragma once

#include "lab/profile/cached.hpp"
#include "lab/profile/profile.hpp"

#include <map>
#include <optional>
#include <string>

namespace strafelab {

/// The config in use, and the ways to change its tuning: two sets, presets, signs' offers, and
/// undo.
///
/// Anyone may change `config()`. Whatever has changed between two calls of `end_step` is one step
/// of the history, so no change can be made that cannot be undone.
class Tuner {
public:
    /// `stored` is set A as the profile has it, and `launched` has the command line applied. Set B,
    /// the history and the user's own presets come from the profile.
    Tuner(const Tuning& stored, Config launched, const Profile& profile, Notices& notices);

    /// Its tuning is the set that is being played.
    [[nodiscard]] Config& config() { return config_; }
    [[nodiscard]] const Config& config() const { return config_; }
    [[nodiscard]] const Tuning& playing() const { return config_.tuning; }
    [[nodiscard]] const Tuning& other() const { return (plays_b() ? state_.a : state_.b).tuning; }

    [[nodiscard]] bool plays_b() const { return state_.plays_b; }
    [[nodiscard]] const Tuning& set_a() const { return plays_b() ? other() : playing(); }
    [[nodiscard]] const Tuning& set_b() const { return plays_b() ? playing() : other(); }

    // What is to be saved: these leave out whatever is borrowed.
    [[nodiscard]] Config own_config() const;
    [[nodiscard]] Tuning own_set_b() const { return own_state(state()).b.tuning; }

    void swap_sets();
    void copy_to_other();

    /// Plays someone else's tuning as set B, with their field of view if there is one. The player's
    /// own set B stays saved until they change this one, and then becomes a backup.
    void borrow(const Tuning& tuning, std::optional<float> fov = std::nullopt);

    /// Borrows a tuning until `leave_map`. Meanwhile `reset` goes back to it.
    void borrow_for_map(const Tuning& tuning);

    /// Goes back to the set that was played before `borrow_for_map`. If the player has changed the
    /// borrowed tuning, it stays as their set B.
    void leave_map();

    /// Borrows what the sign offers or, if that is taken already, gives it back. Throws `Error`.
    void use_offer(const Sign& sign);

    /// The sign whose offer is borrowed; null if there is none.
    [[nodiscard]] const Sign* offering_sign() const {
        return state_.offer ? &state_.offer->sign : nullptr;
    }
    void keep_offer() { state_.offer.reset(); }

    /// The history is then as if the offer had never been taken.
    void return_offer();

    /// Does nothing during a drag, so that a whole drag is one step.
    void end_step();
    void set_dragging(bool dragging) { is_dragging_ = dragging; }
    [[nodiscard]] const TuningHistory& history() const { return history_; }

    // Each says in a notice what it has changed.
    void undo();
    void redo();

    /// What going to that step of the history would change, such as "sv_friction to 4".
    [[nodiscard]] std::string change_text(const TuningState& step) const;

    // These change the user's own presets, and say so in a notice. They throw `Error`.
    void save_preset(std::string_view name);
    void rename_preset(std::string_view from, std::string_view to);
    void delete_preset(std::string_view name);
    void restore_preset(std::string_view name);

    // These read a preset's text only when the answer may have changed, so a frame can call them.

    /// What `reset` goes back to: the map's tuning, or the preset that was last chosen.
    [[nodiscard]] const Tuning& preset() const;

    /// The name of the preset that it equals, or such as "quake, 2 changes".
    [[nodiscard]] std::string title_of(const Tuning& tuning) const;

private:
    struct MapLoan {
        Tuning tuning;
        bool played_own_b = false;  ///< Before the loan.
    };

    /// `state_`, with the changes that have been made to the config.
    [[nodiscard]] TuningState state() const;
    void play(TuningState state);
    void record();
    void reread_presets();
    [[nodiscard]] std::string title_of_set(const TuningSet& set) const;

    const Profile& profile_;
    Notices& notices_;
    Config config_;
    TuningState state_;
    TuningHistory history_;
    std::optional<float> own_fov_;  ///< While the config has set B's.
    std::optional<MapLoan> map_loan_;
    bool is_dragging_ = false;
    std::map<std::string, Tuning> own_presets_;

    mutable Cached<std::string, Tuning> preset_;
    mutable Cached<TuningSet, std::string> title_;
};

}  // namespace strafelab
