#pragma once

#include "lab/profile/tuner.hpp"

namespace strafelab {

/// Saves what the player changes in this window, but not what the command line set. Preferences and
/// keys are merged with what another window has saved. A tuning is always saved whole, and the
/// other window's then becomes a backup.
class Autosave {
public:
    /// `stored` is what the profile held, and the tuner has that with the command line applied.
    Autosave(const Config& stored, const Tuner& tuner, const Profile& profile, Notices& notices);

    /// Saves what has changed. Throws `Error`, and then tries again at the next call.
    void save();

private:
    void save_config();
    void save_set_b();
    void save_history();

    const Tuner& tuner_;
    const Profile& profile_;
    Notices& notices_;

    // As they were in this window at the last save.
    Config seen_;
    Tuning saved_a_;  ///< Without what the command line set.
    Tuning saved_b_;
    std::size_t saved_revision_;

    bool preset_is_from_command_line_;
    bool warned_unsaved_ = false;
};

}  // namespace strafelab
