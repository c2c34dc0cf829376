#pragma once

#include <cstdint>

namespace strafelab {

/// Whose rules a tick follows. A model is only the rules: for a game's numbers as well, start
/// from its `preset`.
enum class Model : std::uint8_t {
    standard,  ///< Our own, which `sv_model` calls `default`.
    quake,
    quakeworld,
    quake2,
    quake3,
    doom,
    halflife,
    source,
    cpm,
    quakelive,
    css  ///< Counter-Strike: Source.
};

/// Everything that can be tuned. A default `Settings` is the `default` preset. Each field is the
/// cvar named beside it and must stay within that cvar's limits, which `set_cvar` checks.
/// Fields may be added, so assign them by name.
struct Settings {
    /// The player's box. Its floor is always 24 units below the origin.
    struct Body {
        float width = 32.0F;              ///< `sv_boxwidth`, units.
        float height = 56.0F;             ///< `sv_boxheight`, units.
        float crouch_height = 40.0F;      ///< `sv_duckheight`, units.
        float eye_height = 46.0F;         ///< `sv_eyeheight`, units above the feet.
        float crouch_eye_height = 30.0F;  ///< `sv_duckeyeheight`, units above the feet.

        bool operator==(const Body&) const = default;
    };

    /// What a full command asks for, before `Ground::max_speed` caps it.
    struct Keys {
        float forward_speed = 400.0F;  ///< `cl_forwardspeed`, units/s.
        float side_speed = 350.0F;     ///< `cl_sidespeed`, units/s.
        float up_speed = 400.0F;       ///< `cl_upspeed`, units/s.

        bool operator==(const Keys&) const = default;
    };

    struct Ground {
        float max_speed = 320.0F;     ///< `sv_maxspeed`, units/s. Caps the wish, not the velocity.
        float crouch_speed = 100.0F;  ///< `sv_duckspeed`, units/s.
        float accelerate = 10.0F;     ///< `sv_accelerate`, wish speeds per second.
        float friction = 4.0F;        ///< `sv_friction`, 1/s.
        float stop_speed = 100.0F;    ///< `sv_stopspeed`, units/s.
        float edge_friction = 2.0F;   ///< `sv_edgefriction`, a factor on friction near a drop.
        float step_height = 18.0F;    ///< `sv_stepheight`, units.

        bool operator==(const Ground&) const = default;
    };

    struct Air {
        float gravity = 800.0F;        ///< `sv_gravity`, units/s².
        float accelerate = 10.0F;      ///< `sv_airaccelerate`, wish speeds per second.
        float max_speed = 30.0F;       ///< `sv_airspeed`, units/s along the wish direction.
        float max_velocity = 2000.0F;  ///< `sv_maxvelocity`, units/s on each axis.
        float dead_strafe = 0.25F;     ///< `sv_deadstrafe`, the share of control in a slow rise.

        bool operator==(const Air&) const = default;
    };

    struct Jump {
        float speed = 270.0F;    ///< `sv_jumpspeed`, units/s.
        float buffer = 0.1F;     ///< `sv_jumpbuffer`, seconds that a tap before landing counts for.
        float trimp = 0.0F;      ///< `sv_trimp`, the share of a slope's climb rate that is added.
        bool autohop = false;    ///< `sv_autohop`: holding jump jumps again on landing.
        float bunny_cap = 1.7F;  ///< `sv_bunnycap`, in `sv_maxspeed`s; 0 is off.
        float bunny_keep = 0.65F;  ///< `sv_bunnykeep`, the share of that cap that is left.

        bool operator==(const Jump&) const = default;
    };

    struct Water {
        float accelerate = 10.0F;  ///< `sv_wateraccelerate`, wish speeds per second.
        float friction = 4.0F;     ///< `sv_waterfriction`, 1/s for each water level.

        bool operator==(const Water&) const = default;
    };

    struct Ladder {
        float speed = 200.0F;       ///< `sv_ladderspeed`, units/s; at 0, ladders are plain walls.
        float jump_speed = 270.0F;  ///< `sv_ladderjump`, units/s, in `halflife` and `source`.

        bool operator==(const Ladder&) const = default;
    };

    /// Crouching in the `halflife`, `source` and `css` models.
    struct Duck {
        float scale = 0.333F;    ///< `sv_duckscale`, the share of the keys' speed that is left.
        float down_time = 0.4F;  ///< `sv_ducktime`, seconds.
        float up_time = 0.2F;    ///< `sv_unducktime`, seconds.

        bool operator==(const Duck&) const = default;
    };

    /// Keeping speed when a wall turns the player.
    struct WallSlide {
        bool enabled = true;          ///< `sv_wallslide`.
        float tolerance = 0.5F;       ///< `sv_wallslide_tolerance`, cosine of the free turn.
        int ticks = 2;                ///< `sv_wallslide_ticks` that one impact is covered for.
        bool gentle_falloff = false;  ///< `sv_wallslide_falloff`.

        bool operator==(const WallSlide&) const = default;
    };

    struct Bounce {
        bool enabled = false;      ///< `sv_bounce`.
        float factor = 1.0F;       ///< `sv_bounce_factor`, speed after over speed before.
        float min_speed = 100.0F;  ///< `sv_bounce_minspeed`, units/s into the wall.

        bool operator==(const Bounce&) const = default;
    };

    /// Running in the `doom` model.
    struct Thrust {
        float forward = 1914.0625F;  ///< `sv_thrust`, units/s².
        float side = 1531.25F;       ///< `sv_sidethrust`, units/s².
        float air = 0.00390625F;     ///< `sv_airthrust`, the share that works in the air.
        float glide = 0.90625F;      ///< `sv_glide`, the share of speed kept each 1/35 second.

        bool operator==(const Thrust&) const = default;
    };

    /// Lean, bob and the gun.
    struct Sway {
        float roll_angle = 2.0F;    ///< `cl_rollangle`, degrees.
        float roll_speed = 200.0F;  ///< `cl_rollspeed`, units/s sideways for the full lean.
        float bob = 0.02F;          ///< `cl_bob`, units of height per unit/s of speed.
        float bob_cycle = 0.6F;     ///< `cl_bobcycle`, seconds.
        float bob_up = 0.5F;        ///< `cl_bobup`, the upper half-wave's share of the cycle.
        float bob_max = 4.0F;       ///< `cl_bobmax`, units.
        float bob_min = -7.0F;      ///< `cl_bobmin`, units.
        float gun_bob = 0.4F;       ///< `cl_gunbob`, units forward per unit of bob.
        float gun_sway = 0.0F;      ///< `cl_gunsway`, units to the right per unit of bob.
        float gun_lift = 0.0F;      ///< `cl_gunlift`, units up per unit of bob.
        float step_smooth = 80.0F;  ///< `cl_stepsmooth`, units/s; 0 is off.

        bool operator==(const Sway&) const = default;
    };

    /// What `cpm` and `quakelive` add to Quake III.
    struct Arena {
        float strafe_accelerate = 70.0F;  ///< `sv_airstrafeaccelerate`, wish speeds per second.
        float stop_accelerate = 2.5F;     ///< `sv_airstopaccelerate`, wish speeds per second.
        float air_control = 150.0F;       ///< `sv_aircontrol`; 0 is off.
        float double_jump = 100.0F;       ///< `sv_doublejump`, units/s.
        float double_jump_time = 0.4F;    ///< `sv_doublejump_time`, seconds.
        float air_step_friction =
            0.03F;                  ///< `sv_airstepfriction`, a share of the horizontal speed.
        float bunny_hop = 0.2059F;  ///< `sv_bunnyhop`, 1/s; 0 is off.

        bool operator==(const Arena&) const = default;
    };

    /// What today's games expect. Only `Model::standard` reads these, and their defaults change
    /// nothing.
    struct Assists {
        float coyote_time = 0.0F;  ///< `sv_coyotetime`, seconds past an edge to jump in.
        int air_jumps = 0;         ///< `sv_airjumps` between two landings.
        float sprint = 1.0F;       ///< `sv_sprint`, a factor on speed with `Command::sprint`.
        float max_slope = 0.0F;    ///< `sv_maxslope`, degrees; 0 is Quake's rule.
        bool crouch_jump = false;  ///< `sv_crouchjump`: crouching in the air lifts the feet.
        bool air_step = true;      ///< `sv_airstep`: steps are taken in the air too.
        bool analog = false;       ///< `sv_analog`: speed is in proportion to the stick.

        bool operator==(const Assists&) const = default;
    };

    /// Rules in which versions of a game, or its servers, differ.
    struct Variants {
        bool round_velocity = true;        ///< `sv_roundvelocity`, in `quake3` and `cpm`.
        bool jump_fix = false;             ///< `sv_jumpfix`, in `quakeworld`.
        bool landing_fix = false;          ///< `sv_landingfix`, in `quakeworld`.
        bool teleport_pause = true;        ///< `sv_teleportpause`, in `quakeworld`.
        bool stamina = false;              ///< `sv_stamina`, in `halflife` and `css`.
        bool early_duck = false;           ///< `sv_earlyduck`, in `halflife`.
        float jump_delay = 0.1F;           ///< `sv_jumpdelay`, seconds, in `quakelive`.
        float swim_scale = 0.6F;           ///< `sv_swimscale`, of `sv_maxspeed`, in `quakelive`.
        float wade_scale = 14.0F / 15.0F;  ///< `sv_wadescale`, of `sv_maxspeed`, in `quakelive`.
        bool ramp_fix = false;             ///< `sv_rampfix`, in `css`.
        bool ground_velocity = true;       ///< `sv_groundvelocity`, in `source` and `css`.
        /// `sv_startspeed`, units/s; 0 is no limit. Only a `Scene` of a map with a start zone uses
        /// it.
        float start_speed = 0.0F;

        bool operator==(const Variants&) const = default;
    };

    Model model = Model::standard;  ///< `sv_model`.
    float tick_rate = 72.0F;        ///< `tick_rate`, ticks/s. See `tick_length`.
    Body body;
    Keys keys;
    Ground ground;
    Air air;
    Jump jump;
    Water water;
    WallSlide wall_slide;
    Bounce bounce;
    Thrust thrust;
    Sway sway;
    Ladder ladder{};
    Duck duck{};
    Arena arena{};
    Assists assists{};
    Variants variants{};

    bool operator==(const Settings&) const = default;
};

}  // namespace strafelab
