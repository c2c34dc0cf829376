#pragma once

#include "lab/profile/profile.hpp"
#include "lab/session/open_map.hpp"
#include "lab/session/playthrough.hpp"
#include "run/builder.hpp"

#include <map>
#include <optional>

namespace strafelab {

/// The best time for a map and a set of movement cvars. It is kept as the run that set it, which is
/// both its proof and its ghost. On its own map it always stands, whatever rule has been corrected
/// since. On a changed map it stands if the lap is still possible there.
class Records {
public:
    Records(const Profile& profile, Notices& notices) : profile_(profile), notices_(notices) {}

    /// Call after each tick that is played. Keeps a finished lap if it is the best.
    void follow(const OpenMap& map, const Playthrough& game, const GameEvents& events,
                const Tuning& tuning);
    void abandon_lap();

    /// Writes the best laps that could not be written so far. Throws `Error`.
    void save();

    /// Whether the lap that was last finished could have been a best.
    [[nodiscard]] bool lap_counted() const { return lap_counted_; }

    [[nodiscard]] std::optional<double> best_time() const { return best_time_; }
    [[nodiscard]] const std::optional<Timeline>& best_lap() const { return best_lap_; }

private:
    /// Loads the record for this map and tuning, unless it is loaded already.
    void select(const OpenMap& map, const Tuning& tuning);
    void submit(Run lap, double time, const OpenMap& map);
    void consider_saved(const OpenMap& map, const Tuning& tuning);
    void consider(const std::optional<Run>& lap, const OpenMap& map);

    /// A file that holds no lap is kept aside. Throws `Error` if it cannot be.
    std::optional<Run> lap_in(const std::filesystem::path& file);

    const Profile& profile_;
    Notices& notices_;
    std::string map_hash_;
    Tuning tuning_;
    std::filesystem::path file_;
    std::optional<double> best_time_;
    std::optional<Timeline> best_lap_;
    std::optional<RunBuilder> lap_;  ///< While a lap that can count is under way.
    bool lap_counted_ = false;
    std::map<std::filesystem::path, Run> unsaved_;
};

/// Such as "1:07.25" or "9.80".
[[nodiscard]] std::string clock_text(double seconds);

}  // namespace strafelab
