#pragma once

#include "run/snapshot.hpp"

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
    float speed = 0.0F;  ///< Horizontal.
    float roll = 0.0F;
    float bob = 0.0F;
    HeldKeys keys{};
    bool crouched = false;
    bool on_ground = false;
    bool jumped = false;
    bool hit_wall = false;
    bool placed = false;  ///< It did not travel here from the sample before.
};

/// A player's samples in order of time, for plots, trails and ghosts. Their times may be uneven.
class Track {
public:
    /// Adds a sample, `seconds` after the last.
    void add(double seconds, const Snapshot& snapshot, const Command& command,
             const GameEvents& events, const Settings& settings);

    /// The player was put elsewhere, so the next sample does not follow from the last.
    void cut() { is_cut_ = true; }

    /// Drops older samples, in batches: it keeps between one and two times `seconds`.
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
