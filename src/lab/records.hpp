#pragma once

#include "lab/ghosts.hpp"
#include "lab/open_map.hpp"
#include "lab/profile.hpp"
#include "run/tape.hpp"

#include <optional>

namespace strafelab {

/// The best time for a map and a set of movement cvars. It is kept as the run that set it, which is
/// both its proof and its ghost. The run is not played again, so a record outlives a corrected
/// rule.
class Records {
public:
    Records(const Profile& profile, Notices& notices) : profile_(profile), notices_(notices) {}

    /// Call after each tick that is played. Keeps a finished lap if it is the best.
    void follow(const OpenMap& map, const Playthrough& game, const Happenings& happenings,
                const Tuning& tuning);
    void abandon_lap() { lap_.reset(); }

    [[nodiscard]] std::optional<double> best_time() const { return best_time_; }
    [[nodiscard]] const std::optional<Ghost>& best_ghost() const { return best_ghost_; }

private:
    /// Looks up the record for these, if they are not the ones it has.
    void select(const Level& level, const Tuning& tuning);
    void submit(Run lap, double time);
    void load(const Run& lap);

    const Profile& profile_;
    Notices& notices_;
    std::string map_hash_;
    Tuning tuning_;
    std::filesystem::path file_;
    std::optional<double> best_time_;
    std::optional<Ghost> best_ghost_;
    std::optional<Tape> lap_;  ///< While a lap that can count is under way.
};

/// Such as "1:07.25" or "9.80".
[[nodiscard]] std::string clock_text(double seconds);

}  // namespace strafelab
