#pragma once

#include "lab/tuner.hpp"

namespace strafelab {

/// Keeps in the profile what the player changes, and not what the command line set.
class Autosave {
public:
    /// `stored` is what the profile held, and the tuner has that with the command line applied.
    Autosave(Config stored, const Tuner& tuner, const Profile& profile, Notices& notices);

    /// Saves now and then. A failure becomes a notice.
    void pass(double seconds);

    /// Saves what has changed. Throws `Error`.
    void save();

    /// Set B as it now stands is borrowed, so it is not saved unless it is changed.
    void overlook_set_b() { saved_b_ = tuner_.set_b(); }

private:
    const Tuner& tuner_;
    const Profile& profile_;
    Notices& notices_;
    Config stored_;
    Config launched_;
    Config saved_;
    Tuning saved_b_;
    bool warned_unsaved_ = false;
    double since_save_ = 0.0;
};

}  // namespace strafelab
