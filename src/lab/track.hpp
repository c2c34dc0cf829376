#pragma once

#include "game/events.hpp"

#include <strafelab/view.hpp>

#include <span>
#include <vector>

namespace strafelab {

/// The keys of a command.
struct HeldKeys {
    std::int8_t forward = 0;
    std::int8_t side = 0;
    bool jump = false;
    bool crouch = false;
};

[[nodiscard]] HeldKeys keys_of(const Command& command);

/// The player after one tick.
struct Sample {
    double time = 0.0;
    glm::vec3 origin{0.0F};
    float yaw = 0.0F;
    float speed = 0.0F;  ///< Level.
    float roll = 0.0F;
    float bob = 0.0F;
    HeldKeys keys{};
    bool crouched = false;
    bool jumped = false;
    bool hit_wall = false;
    bool placed = false;  ///< It did not travel here from the sample before.
};

/// A player's way through time, for plots, trails and ghosts.
class Track {
public:
    void add(const Player& player, const View& view, const Command& command,
             const GameEvents& events, const Settings& settings);

    /// The player was put elsewhere, so the next sample does not follow from the last.
    void cut() { is_cut_ = true; }

    /// Forgets most of what is older than that.
    void keep_last(double seconds);

    [[nodiscard]] std::span<const Sample> samples() const { return samples_; }
    [[nodiscard]] double end_time() const { return samples_.empty() ? 0.0 : samples_.back().time; }

    /// The samples after `from`, up to and including `to`.
    [[nodiscard]] std::span<const Sample> between(double from, double to) const;

    /// Between two ticks, the origin is interpolated. The track must not be empty.
    [[nodiscard]] Sample at(double time) const;

private:
    std::vector<Sample> samples_;
    bool is_cut_ = false;
};

}  // namespace strafelab
