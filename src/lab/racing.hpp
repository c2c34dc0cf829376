#pragma once

#include "lab/records.hpp"
#include "lab/replay.hpp"

#include <optional>
#include <vector>

namespace strafelab {

struct GhostPose {
    enum class Kind { race, best, twin };

    Kind kind = Kind::race;
    Sample sample;
};

/// The time at a checkpoint.
struct Split {
    double time = 0.0;
    std::optional<double> gap{};  ///< Seconds behind the best lap.
};

/// Whom the player is up against: a run, their own best lap, and a twin.
class Racing {
public:
    Racing(const Profile& profile, Notices& notices) : records_(profile, notices) {}

    /// The ghost begins `elapsed` seconds into the run. Throws `Error` if that has no rows.
    void race(const Replay& run, double elapsed);
    void stop_racing() { ghost_.reset(); }
    [[nodiscard]] bool is_racing() const { return ghost_.has_value(); }

    /// The file of the run that is raced; empty if there is none.
    [[nodiscard]] std::string source() const { return ghost_ ? source_ : ""; }

    /// Starts a twin where the player is, or removes the one there is.
    void toggle_twin(const Playthrough& game);
    [[nodiscard]] bool has_twin() const { return twin_.has_value(); }
    [[nodiscard]] std::optional<float> twin_lead(const Player& player) const {
        return twin_ ? twin_->lead_over(player) : std::nullopt;
    }

    [[nodiscard]] std::optional<double> best_time() const { return records_.best_time(); }
    [[nodiscard]] bool lap_counted() const { return records_.lap_counted(); }

    /// Of the last checkpoint, for a few seconds after it.
    [[nodiscard]] std::optional<Split> fresh_split(const Course& course) const;
    void save_records() { records_.save(); }

    /// Call after each tick that is played, and not replayed.
    void time_lap(const OpenMap& map, const Playthrough& game, const GameEvents& events,
                  const Tuning& tuning) {
        records_.follow(map, game, events, tuning);
    }

    /// A lap under way no longer counts.
    void abandon_lap() { records_.abandon_lap(); }

    /// Call after each tick of `seconds`, played or replayed.
    void follow(const Playthrough& game, const GameEvents& events, double seconds,
                const Tuning& twin_tuning);

    /// Call when the player is put somewhere between ticks. A lap under way no longer counts.
    void restart(const Playthrough& game, double elapsed);

    /// Seconds since the player was last put somewhere.
    [[nodiscard]] double elapsed() const { return elapsed_; }

    /// Where each ghost was, `behind` seconds before the last tick.
    [[nodiscard]] std::vector<GhostPose> poses(const Course& course, double behind,
                                               bool with_best) const;

private:
    Records records_;
    std::optional<Ghost> ghost_;
    std::string source_;
    std::optional<Twin> twin_;
    Splits splits_;
    double elapsed_ = 0.0;
};

}  // namespace strafelab
