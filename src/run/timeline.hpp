#pragma once

#include "run/playback.hpp"
#include "run/splits.hpp"
#include "run/track.hpp"

#include <memory>

namespace strafelab {

/// Where a player was at one time, as a game's demo records it.
struct PathPoint {
    double time = 0.0;  ///< Seconds, from any beginning.
    glm::vec3 origin{0.0F};
    float pitch = 0.0F;
    float yaw = 0.0F;
    std::optional<glm::vec3> velocity{};  ///< If absent, it is worked out from the point before.
    bool on_ground = false;
    bool crouched = false;
    bool teleported = false;  ///< The player did not travel here from the point before.
    Command keys{};  ///< What was held on the way here. Its angles and length do not count.
};

/// Play that has already happened, with a cursor that steps and seeks in it. Replays, ghosts, plots
/// and the coach all read this, and need not know which of three forms it has:
///
/// - A run that plays as its results say, or has none, is simulated.
/// - Any other run follows its recorded path: each tick is simulated, so that doors open and the
///   clock runs, and then the player is put where the file says.
/// - A list of `PathPoint` is followed in the same way. Each point after the first counts as one
///   tick, however long it lasts.
///
/// The constructors play it through once, to fill the track and to leave keyframes for `seek`.
class Timeline {
public:
    /// Throws `Error` if a `state` line does not fit the level.
    Timeline(Run run, std::shared_ptr<const Level> level);

    /// The tuning gives the player's size, and is the one to take over with. Throws `Error` unless
    /// there is a point, all numbers are finite, and the times rise.
    Timeline(std::string source, std::vector<PathPoint> path, const Tuning& tuning,
             std::shared_ptr<const Level> level);

    [[nodiscard]] const std::string& source() const { return run_->source; }
    [[nodiscard]] const std::shared_ptr<const Level>& level() const { return level_; }
    [[nodiscard]] bool is_recorded_path() const { return form_ != Form::simulated; }

    /// Whether any key is ever held. Some demos have none.
    [[nodiscard]] bool has_keys() const { return has_keys_; }

    /// For the viewer. A run that follows its recorded path has one that says so.
    [[nodiscard]] const std::vector<std::string>& warnings() const { return run_->warnings; }

    /// In ticks.
    [[nodiscard]] std::size_t length() const {
        return form_ == Form::points ? path_.size() - 1 : run_->rows.size();
    }
    [[nodiscard]] const Track& track() const { return track_; }

    /// When the clock started for the first lap that is finished, if one is.
    [[nodiscard]] std::optional<double> lap_began() const { return lap_began_; }

    /// How long that lap took; 0 if there is none.
    [[nodiscard]] double lap_seconds() const { return lap_seconds_; }

    /// Of that lap, or else of the last one that was begun.
    [[nodiscard]] const Splits& splits() const { return splits_; }

    // The game at the cursor.
    [[nodiscard]] std::size_t tick() const { return now_.tick; }
    [[nodiscard]] double time() const { return now_.time; }
    [[nodiscard]] bool done() const { return tick() == length(); }
    [[nodiscard]] const Snapshot& snapshot() const { return now_.playback.snapshot(); }
    [[nodiscard]] const Tuning& tuning() const { return now_.playback.tuning(); }
    [[nodiscard]] CheatTracker cheats() const { return now_.cheats; }

    // Of the tick that was last played, or of the first before any has been.
    [[nodiscard]] Input input() const;
    [[nodiscard]] double tick_seconds() const;

    /// Plays the next tick. There must be one.
    GameEvents advance();

    /// Puts the cursor after that many ticks, or at the end.
    void seek(std::size_t tick);

private:
    enum class Form { simulated, recorded_run, points };

    struct Cursor {
        Playback playback;
        std::size_t tick = 0;
        double time = 0.0;
        CheatTracker cheats{};
    };

    /// Returns false, with the cursor at that tick, if a simulated run leaves its recorded path.
    bool play_through();
    GameEvents play_recorded_row();
    GameEvents go_to_point();

    std::shared_ptr<const Level> level_;
    std::unique_ptr<Run> run_;  ///< On the heap, because cursors point to it.
    std::vector<PathPoint> path_;
    Form form_ = Form::simulated;
    Cursor now_;
    std::vector<Cursor> keyframes_;
    Track track_;
    std::optional<double> lap_began_;
    double lap_seconds_ = 0.0;
    Splits splits_;
    bool has_keys_ = false;
};

}  // namespace strafelab
