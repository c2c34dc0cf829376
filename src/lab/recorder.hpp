#pragma once

#include "lab/open_map.hpp"
#include "lab/playthrough.hpp"
#include "lab/profile.hpp"
#include "run/tape.hpp"

#include <optional>

namespace strafelab {

/// Writes down what is played, and saves it as a run. While stopped, it ignores what it is told.
class Recorder {
public:
    Recorder(const Profile& profile, Notices& notices) : profile_(profile), notices_(notices) {}

    /// Saves the recording under way first. Throws `Error`, and then has changed nothing.
    void start(const std::filesystem::path& file, const OpenMap& map, const Playthrough& game,
               const Tuning& tuning);

    /// A recording that cannot be saved where it was meant to go is kept among the user's own.
    /// Throws `Error` if that fails too, and then goes on recording.
    void stop();

    /// What it has so far; null while stopped.
    [[nodiscard]] const Run* run() const { return tape_ ? &tape_->run() : nullptr; }
    [[nodiscard]] bool is_recording() const { return tape_.has_value(); }

    void before_tick(const OpenMap& map, const Playthrough& game, const Tuning& tuning);
    void after_tick(const Playthrough& game, const Tuning& tuning);
    void add_action(Action action, const Tuning& tuning);

    /// The game has come to its state by no tick or action.
    void add_jump(const Playthrough& game, const Tuning& tuning);

private:
    const Profile& profile_;
    Notices& notices_;
    std::optional<Tape> tape_;
    std::filesystem::path file_;
};

}  // namespace strafelab
