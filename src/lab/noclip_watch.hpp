#pragma once

#include "game/happenings.hpp"
#include "game/state.hpp"

namespace strafelab {

/// Noclip can give speed, height or an open door, so it helps until the player is put back at a
/// spawn point or the start.
class NoclipWatch {
public:
    /// Call after each tick and action.
    void follow(const GameState& state, const Happenings& happenings) {
        const bool starts_over = happenings.placed_facing && !happenings.teleported &&
                                 state.course.phase != Course::Phase::running;
        has_helped_ = state.noclip || (has_helped_ && !starts_over);
    }

    [[nodiscard]] bool has_helped() const { return has_helped_; }

private:
    bool has_helped_ = false;
};

}  // namespace strafelab
