#pragma once

#include "game/events.hpp"

#include <optional>
#include <vector>

namespace strafelab {

/// The part of a jump between two changes of the strafe key.
struct StrafeStats {
    float gain = 0.0F;  ///< Units/s, over the ticks that gained.
    float loss = 0.0F;  ///< The same, over those that lost.
    int ticks = 0;
    int gaining_ticks = 0;

    [[nodiscard]] float sync() const {
        return static_cast<float>(gaining_ticks) / static_cast<float>(ticks);
    }
};

/// One jump, from the tick before it to the tick that lands. Speeds and distances are horizontal.
struct Jump {
    glm::vec3 velocity{0.0F};  ///< At take-off.
    float landing_speed = 0.0F;
    float distance = 0.0F;
    float sync = 0.0F;  ///< The share of its ticks that gained speed.
    float turn = 0.0F;  ///< Degrees by which the velocity has turned to the left.

    /// Ticks spent on the ground since the previous jump. None after a run-up.
    std::optional<int> lost_ticks{};
    Player last_landing{};
    int hops_before = 0;  ///< Since the last run-up.

    float wall_impact = 0.0F;  ///< Units/s into the wall that was hit hardest.
    float rebound = 0.0F;      ///< How far from that wall the jump landed.
    float wall_loss = 0.0F;    ///< Units/s lost to walls.
    bool was_thrown = false;   ///< By a blast or a pad.

    std::vector<StrafeStats> strafes{};  ///< Empty if no direction key was held.
    std::vector<Command> commands{};     ///< The commands of its first seconds.

    [[nodiscard]] float take_off_speed() const;
    [[nodiscard]] float gain() const { return landing_speed - take_off_speed(); }
};

/// Picks the jumps out of a player's ticks.
class JumpTracker {
public:
    /// Call after each tick. Returns the jump that has just landed, until the next call; else null.
    const Jump* follow(const Player& before, const Player& after, const Command& command,
                       const GameEvents& events, float tick_seconds);

private:
    struct Flight {
        Jump jump;
        glm::vec3 from{0.0F};
        glm::vec3 wall_point{0.0F};
        glm::vec3 wall_normal{0.0F};
        int ticks = 0;
        int gaining_ticks = 0;
        glm::vec2 keys{0.0F};  ///< The signs of the last forward and side keys that were held.

        void add_to_strafe(const Command& command, float gain);
        void add(const Player& before, const Player& after, const GameEvents& events);
        [[nodiscard]] Jump landed_as(const Player& player) const;
    };

    std::optional<Flight> flight_;
    std::optional<Jump> landed_;
    Player landing_;
    int ticks_since_landing_ = 0;
};

}  // namespace strafelab
