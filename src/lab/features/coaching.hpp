#pragma once

#include "lab/lab.hpp"
#include "lab/profile/cached.hpp"
#include "tools/teach/coach.hpp"

namespace strafelab {

/// The player's last jump, and advice on it. The advice takes simulating, so it is made on demand.
class Coaching : public Feature {
public:
    using Feature::Feature;

    void on_tick(const GameEvents& events) override;
    void on_reset(const Reset& reset) override;

    /// Drops the last jump, and any that is under way.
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
    JumpTracker tracker_;
    std::optional<Jump> last_;
    float age_ = 0.0F;
    mutable Cached<Focus, std::string> advice_;
    mutable Cached<Settings, Technique> technique_;
};

}  // namespace strafelab
