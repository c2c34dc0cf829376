#pragma once

#include "lab/ghosts.hpp"
#include "lab/profile.hpp"
#include "run/tape.hpp"

#include <optional>

namespace strafelab {

/// The best time for a map and a set of movement cvars. It is kept as the run that set it, which is
/// both its proof and its ghost.
class Records {
public:
    Records(const Profile& profile, Notices& notices) : profile_(profile), notices_(notices) {}

    /// Looks up the record for these, if they are not the ones it has.
    void select(const Level& level, const Tuning& tuning);

    /// Keeps a finished lap if it is the best.
    void submit(const Run& lap, double time, const Level& level);

    [[nodiscard]] std::optional<double> best_time() const { return best_time_; }
    [[nodiscard]] const std::optional<Ghost>& best_ghost() const { return best_ghost_; }

private:
    void load(Run run, const Level& level);

    const Profile& profile_;
    Notices& notices_;
    std::string map_hash_;
    Tuning tuning_;
    std::filesystem::path file_;
    std::optional<double> best_time_;
    std::optional<Ghost> best_ghost_;
};

/// Such as "1:07.25" or "9.80".
[[nodiscard]] std::string clock_text(double seconds);

}  // namespace strafelab
