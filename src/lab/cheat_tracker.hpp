#pragma once

#include "game/events.hpp"
#include "game/state.hpp"

#include <string_view>

namespace strafelab {

/// Noclip can give speed, height or an open door, so it helps until the player is put back at a
/// spawn point or the start. So does `setpos`.
class CheatTracker {
public:
    /// Call after each tick and action.
    void follow(const GameState& state, const GameEvents& events) {
        const bool starts_over = events.placed_facing && !events.teleported &&
                                 state.course.phase != Course::Phase::running;
        if (state.noclip || starts_over) {
            helper_ = state.noclip ? "noclip" : "";
        }
    }

    void note_setpos() { helper_ = "setpos"; }

    [[nodiscard]] bool has_helped() const { return !helper_.empty(); }

    /// The command that last helped.
    [[nodiscard]] std::string_view helper() const { return helper_; }

private:
    std::string_view helper_;
};

}  // namespace strafelab
