#pragma once

#include "lab/profile/profile.hpp"
#include "lab/session/open_map.hpp"
#include "lab/session/playthrough.hpp"
#include "run/builder.hpp"

#include <map>
#include <optional>

namespace strafelab {

/// The best times for a map and a set of movement cvars: for each track, one with the lab's
/// launcher and one without. Each is kept as the run that set it, which is both its proof and its
/// ghost. On its own map it always stands, whatever rule has been corrected since. On a changed map
/// it stands if the lap is still possible there.
class Records {
public:
    struct Best {
        double seconds = 0.0;
        Timeline lap;
    };

    Records(const Profile& profile, Notices& notices) : profile_(profile), notices_(notices) {}

    /// Call after each tick that is played. Keeps a finished lap if it is the best.
    void follow(const OpenMap& map, const Playthrough& game, const GameEvents& events,
                const Tuning& tuning);

    /// Whether the launcher has helped the lap that is under way, or has just been finished.
    [[nodiscard]] bool has_used_launcher() const { return used_launcher_; }
    /// The best of the same kind as that lap. Null if there is none.
    [[nodiscard]] const Best* best_of_same_kind() const { return best_of(used_launcher_); }

    /// For an action that does not give up the lap.
    void add_action(Action action, const Tuning& tuning);

    /// `why` completes "This lap does not count: ".
    void abandon_lap(std::string_view why);
    /// Why the lap that is under way, or was last finished, does not count; empty if it does.
    [[nodiscard]] std::string_view why_not_counted() const { return why_not_counted_; }

    /// Writes the best laps that could not be written so far. Throws `Error`.
    void save();

    /// The one to beat: of the same kind as the last lap, if there is one, or else of the other
    /// kind. Null if there is neither.
    [[nodiscard]] const Best* best() const { return best_of(best_used_launcher()); }
    [[nodiscard]] bool best_used_launcher() const;

    /// The best of the laps without the launcher or, if that is allowed, of all laps.
    [[nodiscard]] std::optional<double> best_seconds(bool allows_launcher) const;

    /// Whether the records of this map and tuning are the ones that are loaded.
    [[nodiscard]] bool are_for(const Level& level, const Tuning& tuning) const {
        return level.course_hash == course_hash_ && tuning == tuning_;
    }

private:
    [[nodiscard]] const Best* best_of(bool used_launcher) const;

    /// Loads the records for this map, tuning and track, unless they are loaded already.
    void select(const OpenMap& map, const Tuning& tuning, int track);
    void submit(Run lap, double time, const OpenMap& map);
    void consider_saved(const OpenMap& map, const Tuning& tuning, const LapCategory& category);
    void consider(const std::optional<Run>& lap, const OpenMap& map);

    /// A file that holds no lap is kept aside. Throws `Error` if it cannot be.
    std::optional<Run> lap_in(const std::filesystem::path& file);
    [[nodiscard]] std::filesystem::path file_for(bool used_launcher) const;

    const Profile& profile_;
    Notices& notices_;
    std::string course_hash_;
    Tuning tuning_;
    int track_ = 0;
    std::filesystem::path file_;       ///< For a lap without the launcher.
    std::map<bool, Best> bests_;       ///< By whether the launcher was used.
    std::optional<RunBuilder> lap_;    ///< While a lap that can count is under way.
    bool used_launcher_ = false;       ///< In that lap, or since the player was last put somewhere.
    bool last_used_launcher_ = false;  ///< In the last lap that was finished.
    std::string why_not_counted_;
    /// Each with the file for its map's and tuning's laps with the launcher.
    std::map<std::filesystem::path, std::pair<Run, std::filesystem::path>> unsaved_;
};

/// Such as "1:07.25" or "9.80".
[[nodiscard]] std::string clock_text(double seconds);

}  // namespace strafelab
