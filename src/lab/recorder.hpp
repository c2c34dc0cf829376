#pragma once

#include "lab/open_map.hpp"
#include "lab/playthrough.hpp"
#include "lab/profile.hpp"
#include "run/builder.hpp"
#include "run/writer.hpp"

#include <optional>

namespace strafelab {

/// Writes down what is played, and adds it to a run file as it goes. While stopped, it ignores what
/// it is told.
class Recorder {
public:
    Recorder(const Profile& profile, Notices& notices) : profile_(profile), notices_(notices) {}

    /// Saves the recording under way first. Throws `Error`, and then has changed nothing.
    void start(const std::filesystem::path& file, const OpenMap& map, const Playthrough& game,
               const Tuning& tuning);

    /// A recording that cannot be saved where it was meant to go is kept among the user's own.
    /// Throws `Error` if that fails too, and then goes on recording.
    void stop();

    /// Brings the file up to date now and then. A failure becomes a notice, and is tried again.
    void pass(double seconds);

    /// A run has one map, so this saves the recording and begins the next file. Throws as `stop`.
    void next_part(const OpenMap& map, const Playthrough& game, const Tuning& tuning);

    /// What it has so far; null while stopped.
    [[nodiscard]] const Run* run() const { return builder_ ? &builder_->run() : nullptr; }
    [[nodiscard]] bool is_recording() const { return builder_.has_value(); }

    void before_tick(const OpenMap& map, const Playthrough& game, const Tuning& tuning);
    void after_tick(const Playthrough& game, const Tuning& tuning);
    void add_action(Action action, const Tuning& tuning);

    /// The game has come to its state by no tick or action.
    void add_jump(const Playthrough& game, const Tuning& tuning);

private:
    /// How much of the tape is on disk, and where.
    struct Output {
        std::filesystem::path file;
        RunWriter writer{};
        std::uintmax_t size = 0;
    };

    void flush();
    void write_whole(const std::filesystem::path& file);
    [[nodiscard]] std::filesystem::path next_file() const;

    const Profile& profile_;
    Notices& notices_;
    std::optional<RunBuilder> builder_;
    std::filesystem::path first_file_;
    Output output_;
    double until_flush_ = 0.0;
};

}  // namespace strafelab
