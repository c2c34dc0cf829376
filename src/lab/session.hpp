#pragma once

#include "lab/records.hpp"
#include "lab/replay.hpp"
#include "lab/stage.hpp"
#include "run/tape.hpp"

#include <memory>
#include <optional>
#include <vector>

namespace strafelab {

/// The game as it is being played or replayed, and everything that writes it down or races it.
/// Whatever reads or writes a file throws `Error`, and then has changed nothing.
class Session {
public:
    /// Plays with `tuning` as it is at each tick.
    Session(Stage stage, Tuning& tuning, const Profile& profile, Notices& notices);

    [[nodiscard]] const Stage& stage() const { return stage_; }
    [[nodiscard]] const Level& level() const { return *stage_.level; }
    [[nodiscard]] const GameState& state() const { return state_; }
    [[nodiscard]] const GameState& previous_state() const { return previous_; }
    [[nodiscard]] const Input& last_input() const { return input_; }
    [[nodiscard]] const Input& previous_input() const { return previous_input_; }
    [[nodiscard]] const Records& records() const { return records_; }

    /// The one in force: the replay's, during one.
    [[nodiscard]] const Tuning& tuning() const {
        return replay_ ? replay_->now().tuning() : tuning_;
    }

    /// The last seconds up to now.
    [[nodiscard]] std::span<const Sample> recent(double seconds) const;

    /// Plays one tick, of the replay if there is one.
    Happenings tick(const Input& input);
    Happenings perform(Action action);

    void enter(Stage stage);

    /// Reloads a map that has been saved, keeping the player's position and velocity.
    void watch_map(double seconds);

    /// Why the last save could not be loaded; empty if it could.
    [[nodiscard]] const std::string& map_error() const { return map_error_; }

    void save_spot(const Command& view);

    /// Returns the view that was saved with it.
    Command restore_spot();

    void start_recording(const std::filesystem::path& file);
    /// A recording that cannot be saved where it was meant to go is kept among the user's own.
    void stop_recording();
    [[nodiscard]] const Tape* recording() const { return recording_ ? &*recording_ : nullptr; }

    /// Watches a run on `stage`.
    void start_replay(Run run, Stage stage);
    [[nodiscard]] const Replay* replay() const { return replay_.get(); }
    void seek(std::size_t tick);

    /// Plays on from where the replay is, with its cvars.
    void take_over();

    void race(Run run);
    void stop_racing() { ghost_.reset(); }
    [[nodiscard]] bool is_racing() const { return ghost_.has_value(); }

    /// Starts a ghost here that gets the player's commands under `other`, which it refers to.
    /// Null removes it.
    void set_twin(const Tuning* other);
    [[nodiscard]] bool has_twin() const { return twin_.has_value(); }

    struct GhostPose {
        enum class Kind { race, best, twin };
        Kind kind;
        Sample sample;
    };

    /// Where each ghost was, `behind` seconds before the last tick.
    [[nodiscard]] std::vector<GhostPose> ghosts(double behind) const;

private:
    struct SavedSpot {
        GameState state;
        Command view;
    };

    void change_level(Stage stage);
    void jump_to(const GameState& state);
    void note_placing();

    Stage stage_;
    Tuning& tuning_;
    const Profile& profile_;
    Notices& notices_;
    std::string map_error_;

    GameState state_;
    GameState previous_;
    Input input_;
    Input previous_input_;
    Track track_;
    bool was_placed_ = false;  ///< Since the last tick.
    double since_placed_ = 0.0;
    std::optional<SavedSpot> spot_;

    std::optional<Tape> recording_;
    std::filesystem::path recording_file_;
    std::unique_ptr<Replay> replay_;
    std::optional<Ghost> ghost_;
    std::optional<Twin> twin_;
    const Tuning* twin_tuning_ = nullptr;

    Records records_;
};

}  // namespace strafelab
