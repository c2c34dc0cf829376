#pragma once

// What the ways of following a demo share.

#include "base/maths.hpp"
#include "run/demos/follow.hpp"

#include <strafelab/movement.hpp>

namespace strafelab {

enum class Fit : std::uint8_t { off, close, exact };

/// All the states that a file would have stored as one frame.
struct StateBox {
    StateBox(const DemoFrame& frame, const DemoPart& part);

    [[nodiscard]] Fit fit_of(const Player& player) const;

    /// How far a player is outside it, in units of the tolerance for being close.
    [[nodiscard]] float error_of(const Player& player) const;

    Box origins;
    Box velocities;
};

/// A world that a step may have been played in.
struct Ground {
    const World* world = nullptr;
    float height = 0.0F;  ///< By which it is raised.

    bool operator==(const Ground&) const = default;
};

/// The map, or else open air and flat floors. The level must outlive it.
class Terrain {
public:
    explicit Terrain(const Level* level);

    /// At least one. They last as long as this does.
    [[nodiscard]] std::vector<Ground> grounds_for(const DemoFrame& from, const DemoFrame& to) const;

    /// What in the map, besides its fixed solids, may have moved the player at this place.
    [[nodiscard]] Disturbance disturbance_at(glm::vec3 origin) const;

    [[nodiscard]] bool has_map() const { return level_ != nullptr; }

private:
    const Level* level_;
    World air_;
    World floor_;
};

/// One pass over a part. Its arguments must outlive it.
class Follower {
public:
    Follower(const DemoPart& followed, const Settings& wanted, const Level* level)
        : part(followed), terrain(level), settings(wanted), wanted_(wanted) {}

    /// Takes the gravity and top speed of a frame, unless the user has changed those.
    void use_cvars_of(const DemoFrame& frame);

    /// A player in the middle of a frame's box, or elsewhere in it if that is in solid.
    [[nodiscard]] Player player_at(const DemoFrame& frame, const Ground& ground) const;

    /// Moves a player to the nearest state in a frame's box or, if that is far, to its middle.
    void correct(Player& player, const DemoFrame& frame, const Ground& ground) const;

    void play(Player& player, const Command& command, const Ground& ground) {
        player.origin.z -= ground.height;
        step(player, command, settings, *ground.world, cache_);
        player.origin.z += ground.height;
    }

    /// Adds a step to the report, if the player moves in it.
    void count(const DemoFrame& from, const DemoFrame& to, Fit fit);

    const DemoPart& part;
    Terrain terrain;
    Settings settings;
    FollowReport report;

private:
    [[nodiscard]] glm::vec3 free_spot_in(const Box& origins, glm::vec3 wanted, bool crouched,
                                         const Ground& ground) const;

    const Settings& wanted_;
    StepCache cache_;
};

[[nodiscard]] inline bool is_moving(const DemoFrame& from, const DemoFrame& to) {
    return from.origin != to.origin || from.velocity != to.velocity;
}

/// Rounds to a step of a 65536th of a turn, as the games send angles.
[[nodiscard]] float sent_angle(float degrees);

// Each follows some of a part's frames.
void follow_commands(Follower& follower, std::span<const DemoFrame> frames, int shift = 0);
void follow_quake(Follower& follower);
void follow_quake3(Follower& follower);

/// The keys of one of Quake III's eight key directions.
[[nodiscard]] Command keys_toward(unsigned direction);

}  // namespace strafelab
