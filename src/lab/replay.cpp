#include "lab/replay.hpp"

#include <algorithm>

namespace strafelab {
namespace {

constexpr std::size_t ticks_per_bookmark = 512;

Run checked_against(const Level& level, Run run) {
    check_map_hash(run, level);
    return run;
}

}  // namespace

Replay::Replay(Run run, const OpenMap& map)
    : level_(map.shared_level()), run_(checked_against(*level_, std::move(run))),
      now_(run_, *level_), bookmarks_{now_} {
    Playback playback = now_;
    while (!playback.done()) {
        const GameEvents events = playback.advance();
        track_.add(playback.state().player, playback.snapshot().view, playback.input().command,
                   events, playback.tuning().settings);
        noclip_.push_back(noclip_.back());
        noclip_.back().follow(playback.state(), events);
        if (events.course_finished && !lap_began_) {
            lap_began_ = track_.end_time() - playback.state().course.time;
        }
        if (playback.tick() % ticks_per_bookmark == 0) {
            bookmarks_.push_back(playback);
        }
    }
    run_.warnings.insert(run_.warnings.end(), playback.warnings().begin(),
                         playback.warnings().end());
}

void Replay::seek(std::size_t tick) {
    tick = std::min(tick, length());
    now_ = bookmarks_[tick / ticks_per_bookmark];
    while (now_.tick() < tick) {
        now_.advance();
    }
}

}  // namespace strafelab
