#pragma once

#include "lab/cheat_tracker.hpp"
#include "lab/open_map.hpp"
#include "lab/track.hpp"
#include "run/playback.hpp"

#include <optional>
#include <vector>

namespace strafelab {

/// A run that can be sought in. It is played through once when made, so that a seek replays only
/// from the nearest bookmark. Throws `Error` if the run does not fit the map.
class Replay {
public:
    Replay(Run run, const OpenMap& map);
    Replay(const Replay&) = delete;
    Replay& operator=(const Replay&) = delete;

    [[nodiscard]] const Playback& now() const { return now_; }
    [[nodiscard]] const std::shared_ptr<const Level>& level() const { return level_; }
    [[nodiscard]] const Track& track() const { return track_; }
    [[nodiscard]] const std::string& source() const { return run_.source; }
    [[nodiscard]] const std::vector<std::string>& warnings() const { return run_.warnings; }
    [[nodiscard]] std::size_t length() const { return run_.rows.size(); }
    [[nodiscard]] double time() const {
        return now_.tick() == 0 ? 0.0 : track_.samples()[now_.tick() - 1].time;
    }
    [[nodiscard]] CheatTracker noclip() const { return noclip_[now_.tick()]; }

    /// When the clock started for the first finish of the course, if there is one.
    [[nodiscard]] std::optional<double> lap_began() const { return lap_began_; }

    GameEvents advance() { return now_.advance(); }
    void seek(std::size_t tick);

private:
    std::shared_ptr<const Level> level_;
    Run run_;
    Playback now_;
    std::vector<Playback> bookmarks_;
    Track track_;
    std::vector<CheatTracker> noclip_{CheatTracker{}};  ///< After each count of ticks.
    std::optional<double> lap_began_;
};

}  // namespace strafelab
