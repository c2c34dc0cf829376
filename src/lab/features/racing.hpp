#pragma once

#include "lab/features/records.hpp"
#include "lab/features/twin.hpp"
#include "lab/lab.hpp"

#include <optional>
#include <vector>

namespace strafelab {

struct GhostPose {
    enum class Kind { race, best, twin };

    Kind kind = Kind::race;
    Sample sample;
};

/// The time and the horizontal speed at a checkpoint.
struct Split {
    double time = 0.0;
    float speed = 0.0F;
    std::optional<double> gap{};  ///< Seconds behind the best lap.
    float speed_gap = 0.0F;       ///< Units/s faster than the best lap, if there is a `gap`.
};

/// A lap that the player has finished.
struct LapResult {
    LapTimes times;
    Tuning tuning;
    LapTimes best_before;  ///< Of the same kind of lap; empty if there was none.
    bool counts = false;
    bool used_launcher = false;
};

/// The ghosts that the player races: a run, their own best lap, and a twin. It also times laps.
class Racing : public Feature {
public:
    explicit Racing(Lab& its_lab) : Feature(its_lab), records_(lab.profile, lab.notices) {}
    [[nodiscard]] static std::vector<ConsoleCommand> commands();

    /// A ghost that finishes a lap follows the player's lap clock. Any other follows the time since
    /// the player was last put somewhere. It takes `stretch` times as long as its run. Throws
    /// `Error` if it has no ticks.
    void race(Timeline ghost, double stretch = 1.0);
    void stop_racing() { ghost_.reset(); }
    [[nodiscard]] bool is_racing() const { return ghost_.has_value(); }

    /// The file of the run that is raced; empty if there is none.
    [[nodiscard]] std::string source() const { return ghost_ ? ghost_->source() : ""; }

    /// Starts a twin where the player is, or removes the one there is.
    void toggle_twin();
    [[nodiscard]] bool has_twin() const { return twin_.has_value(); }
    [[nodiscard]] std::optional<float> twin_lead() const {
        return twin_ ? twin_->lead_over(lab.session.game().player()) : std::nullopt;
    }

    [[nodiscard]] const Records& records() const { return records_; }
    [[nodiscard]] std::optional<double> best_time() const {
        return records_.best() != nullptr ? std::optional{records_.best()->seconds} : std::nullopt;
    }

    /// Whether the clock shows a finished lap that nothing disqualifies.
    [[nodiscard]] bool shows_fair_lap() const;

    /// It is there for as long as the clock shows it, and the tuning is the same.
    [[nodiscard]] const std::optional<LapResult>& last_lap() const { return last_lap_; }

    /// The path of the ghost that is raced, or else of the best lap. It may be empty.
    [[nodiscard]] std::span<const Sample> ghost_line() const;

    /// Of the last checkpoint, for a few seconds after it.
    [[nodiscard]] std::optional<Split> fresh_split() const;

    /// Where each ghost was, `behind` seconds before the last tick.
    [[nodiscard]] std::vector<GhostPose> poses(double behind, bool with_best) const;

    void on_tick(const GameEvents& events) override;
    void on_reset(const Reset& reset) override;
    void save() override { records_.save(); }

private:
    void follow_live_lap(const GameEvents& events);

    Records records_;
    std::optional<Timeline> ghost_;
    double stretch_ = 1.0;
    std::optional<LapResult> last_lap_;
    std::optional<Twin> twin_;
    Splits splits_;
    double elapsed_ = 0.0;  ///< Seconds since the player was last put somewhere.
};

/// From 1, down to 0 for a figure so near that it would take up most of the view's height.
[[nodiscard]] float ghost_opacity(float height, float distance, float fov);

}  // namespace strafelab
