#pragma once

#include "lab/tuner.hpp"

namespace strafelab {

/// Keeps in the profile what the player changes: not what the command line set or a sign lent, and
/// nothing over what another window has saved.
class Autosave {
public:
    /// `stored` is what the profile held, and the tuner has that with the command line applied.
    Autosave(const Config& stored, const Tuner& tuner, const Profile& profile, Notices& notices);

    /// Saves what has changed. Throws `Error`, and then tries again at the next call.
    void save();

    /// Each is borrowed as it now stands, so it is not saved unless it is changed.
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
