#pragma once

#include "lab/cached.hpp"
#include "lab/playthrough.hpp"
#include "tools/teach/coach.hpp"

namespace strafelab {

/// The player's last jump, and what there is to say of it. Nothing is simulated until it is asked
/// for.
class Coaching {
public:
    /// Call after each tick, played or replayed.
    void follow(const Playthrough& game, const GameEvents& events, const Settings& settings);

    /// The player was put elsewhere.
    void cut() { watch_ = {}; }

    void forget();

    /// Null once it is some seconds old.
    [[nodiscard]] const Jump* last_jump() const { return last_ ? &*last_ : nullptr; }

    /// On the last jump; empty without one.
    [[nodiscard]] const std::string& advice(const Settings& settings, Focus focus) const;

    [[nodiscard]] const Technique& technique(const Settings& settings) const {
        return technique_.of(settings, [&] { return Technique{settings}; });
    }

    /// A sign's message, with `[how to hop]` and `[how to strafe]` replaced by the school's
    /// instructions for these settings.
    [[nodiscard]] std::string with_instructions(std::string text, const Settings& settings) const;

private:
    JumpTracker watch_;
    std::optional<Jump> last_;
    float age_ = 0.0F;
    mutable Cached<Focus, std::string> advice_;
    mutable Cached<Settings, Technique> technique_;
};

}  // namespace strafelab
