#pragma once

// Not part of the public interface: anything here may change in any release. The keys that `fields`
// gives are those of run files, so those stay.

#include <strafelab/collider.hpp>
#include <strafelab/settings.hpp>

#include <glm/vec3.hpp>

#include <cstdint>
#include <variant>

namespace strafelab::detail {

// Each game's own memory, in that game's own units.

/// Of our own model, and of `doom`.
struct WalkerMemory {
    float jump_buffer = 0.0F;  ///< Seconds for which an early tap still counts.
    float water_jump = 0.0F;   ///< Seconds.
    bool cradled = false;      ///< Held up by steep slopes.

    static void fields(auto& self, auto& visit) {
        visit("jump_buffer", self.jump_buffer);
        visit("cradled", self.cradled);
        visit("water_jump", self.water_jump);
    }
    [[nodiscard]] bool water_jumping() const { return water_jump > 0.0F; }
    bool operator==(const WalkerMemory&) const = default;
};

struct QuakeMemory {
    float water_jump = 0.0F;      ///< Seconds.
    glm::vec3 body_angles{0.0F};  ///< Pitch, yaw and lean, in degrees.
    glm::vec3 ledge_push{0.0F};
    glm::vec3 last_free{0.0F};

    static void fields(auto& self, auto& visit) {
        visit("water_jump", self.water_jump);
        visit("body_", self.body_angles);
        visit("ledge_push_", self.ledge_push);
        visit("last_free_", self.last_free);
    }
    [[nodiscard]] bool water_jumping() const { return water_jump > 0.0F; }
    bool operator==(const QuakeMemory&) const = default;
};

struct QuakeWorldMemory {
    float water_jump = 0.0F;  ///< Seconds.

    static void fields(auto& self, auto& visit) { visit("water_jump", self.water_jump); }
    [[nodiscard]] bool water_jumping() const { return water_jump > 0.0F; }
    bool operator==(const QuakeWorldMemory&) const = default;
};

/// Two timers that count down in whole units of `Milliseconds`.
template <int Milliseconds>
struct TimerMemory {
    int water_jump = 0;
    int landing = 0;

    static void fields(auto& self, auto& visit) {
        visit("water_jump", self.water_jump);
        visit("landing", self.landing);
    }
    [[nodiscard]] bool water_jumping() const { return water_jump > 0; }
    bool operator==(const TimerMemory&) const = default;
};

using Quake2Memory = TimerMemory<8>;
using Quake3Memory = TimerMemory<1>;

/// A crouch that takes time.
struct DuckMemory {
    bool key_held = false;  ///< In the last tick.
    bool shifting = false;  ///< On the way down or up.
    float clock = 0.0F;     ///< Milliseconds.
    float dip = 0.0F;       ///< The eye's place, from 0, standing, to 1, crouched.

    bool operator==(const DuckMemory&) const = default;
};

struct HalfLifeMemory {
    DuckMemory duck{};
    float water_jump = 0.0F;  ///< Milliseconds.
    glm::vec3 ledge_push{0.0F};

    static void fields(auto& self, auto& visit) {
        visit("duck_held", self.duck.key_held);
        visit("duck_shifting", self.duck.shifting);
        visit("duck_clock", self.duck.clock);
        visit("duck_dip", self.duck.dip);
        visit("water_jump", self.water_jump);
        visit("ledge_push_", self.ledge_push);
    }
    [[nodiscard]] bool water_jumping() const { return water_jump > 0.0F; }
    bool operator==(const HalfLifeMemory&) const = default;
};

struct SourceMemory : HalfLifeMemory {
    bool knows_ground = false;  ///< The last ground test still holds.
    bool dead_strafe = false;   ///< It found the player rising slowly.

    static void fields(auto& self, auto& visit) {
        HalfLifeMemory::fields(self, visit);
        visit("knows_ground", self.knows_ground);
        visit("dead_strafe", self.dead_strafe);
    }
    bool operator==(const SourceMemory&) const = default;
};

struct CpmMemory {
    Quake3Memory timers{};
    int double_jump = 0;  ///< Milliseconds for which a jump is still a double one.

    static void fields(auto& self, auto& visit) {
        Quake3Memory::fields(self.timers, visit);
        visit("double_jump", self.double_jump);
    }
    [[nodiscard]] bool water_jumping() const { return timers.water_jumping(); }
    bool operator==(const CpmMemory&) const = default;
};

struct QuakeLiveMemory {
    static constexpr int long_ago = 100000;

    Quake3Memory timers{};
    int since_jump = long_ago;  ///< Milliseconds, counted no further than that.

    static void fields(auto& self, auto& visit) {
        Quake3Memory::fields(self.timers, visit);
        visit("since_jump", self.since_jump);
    }
    [[nodiscard]] bool water_jumping() const { return timers.water_jumping(); }
    bool operator==(const QuakeLiveMemory&) const = default;
};

using GameMemory =
    std::variant<WalkerMemory, QuakeMemory, QuakeWorldMemory, Quake2Memory, Quake3Memory,
                 HalfLifeMemory, SourceMemory, CpmMemory, QuakeLiveMemory>;

/// What the player stands on.
struct GroundInfo {
    std::uint32_t body = 0;
    bool slick = false;
    float friction = 1.0F;

    bool operator==(const GroundInfo&) const = default;
};

struct LadderMemory {
    glm::vec3 held{0.0F};  ///< The outward normal of the one that is held, or zero.
    glm::vec3 left{0.0F};  ///< The same of the one that may not be grabbed just now,
    float rest = 0.0F;     ///< for this many seconds.

    bool operator==(const LadderMemory&) const = default;
};

/// Whether the player has room.
enum class StuckState : std::uint8_t { never_free, free, squeezed };

/// What movement carries from tick to tick besides the public fields of `Player`.
struct MoveMemory {
    // The rules and the box of the last tick, to notice a switch. The box is 0 before tick 1.
    Model model = Model::standard;
    bool jump_armed = true;  ///< The key has been released since the last jump.
    bool jump_held = false;  ///< In the last tick.
    Contents liquid = Contents::empty;
    StuckState stuck = StuckState::never_free;
    float box_width = 0.0F;
    float box_height = 0.0F;

    glm::vec3 floor{0.0F};  ///< Normal of the floor last touched this tick, or zero.
    GroundInfo underfoot{};
    int wall_ticks = 0;     ///< Ticks for which an impact is still covered.
    float coyote = 0.0F;    ///< Seconds for which a jump still works without ground.
    int air_jumps = 0;      ///< Made since the last footing.
    bool launched = false;  ///< The rise that `launch` gave has not ended.
    bool knocked = false;   ///< Quake III's timer is running because of a blast.
    LadderMemory ladder{};
    /// The part of a mover's carrying that rounding to Quake II's grid has not yet applied.
    glm::vec3 carry_remainder{0.0F};
    float fatigue = 0.0F;  ///< Milliseconds for which the last jump still tires the player.
    GameMemory game{};

    bool operator==(const MoveMemory&) const = default;
};

/// What the camera carries from tick to tick.
struct ViewMemory {
    double bob_phase = 0.0;   ///< 0 to 1.
    float step_lag = 0.0F;    ///< Units that the eye is still below its place after a step.
    float crouch_dip = 0.0F;  ///< Units that crouching has lowered the eye so far.
};

}  // namespace strafelab::detail
