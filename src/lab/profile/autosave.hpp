#pragma once

#include "lab/profile/tuner.hpp"

namespace strafelab {

/// Saves the settings that the player changes in this window. It leaves out what the command line
/// set or a sign lent, and does not overwrite what another window has saved.
class Autosave {
public:
    /// `stored` is what the profile held, and the tuner has that with the command line applied.
    Autosave(const Config& stored, const Tuner& tuner, const Profile& profile, Notices& notices);

    /// Saves what has changed. Throws `Error`, and then tries again at the next call.
    void save();

    /// Treats the present value as borrowed, so that it is saved only if the player changes it.
    void skip_set_b();
    void skip_fov() { seen_.preferences.display.fov = tuner_.config().preferences.display.fov; }

private:
    [[nodiscard]] Config own_config() const;
    void save_config();
    void save_set_b();

    const Tuner& tuner_;
    const Profile& profile_;
    Notices& notices_;

    // As they were in this window at the last save.
    Config seen_;
    Tuning seen_b_;

    bool preset_is_borrowed_;
    bool b_is_borrowed_ = false;
    bool warned_unsaved_ = false;
};

}  // namespace strafelab
