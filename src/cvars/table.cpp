// The library's cvars. A row is: name, field, unit, slider range, hard limits, help, and the
// rule that reads it where not all models have that.

#include "cvars/cvar.hpp"

#include <algorithm>
#include <array>

namespace strafelab {
namespace {

std::span<const std::string_view> model_names() {
    static const auto names = [] {
        std::array<std::string_view, game_rows.size()> all;
        std::transform(game_rows.begin(), game_rows.end(), all.begin(),
                       [](const GameRow* row) { return row->name; });
        return all;
    }();
    return names;
}

constexpr Range any_model{0, game_rows.size() - 1};
constexpr Range any_speed{0, 100000};
constexpr Range any_rate{0, 10000};
constexpr Range zero_to_one{0, 1};

void add_running(Cvars& table, Settings& s) {
    add_group(table, "Running",
              {
                  {"sv_friction",
                   &s.ground.friction,
                   "1/s",
                   {0, 16},
                   any_rate,
                   "How hard the ground brakes. Low is ice. Above sv_accelerate, top speed is "
                   "never reached.",
                   rule::friction},
                  {"sv_stopspeed",
                   &s.ground.stop_speed,
                   "units/s",
                   {0, 400},
                   any_speed,
                   "Slower than this, friction brakes as hard as at this speed. At 0 a stop trails "
                   "off forever; too high, and it is hard to get going.",
                   rule::friction},
                  {"sv_accelerate",
                   &s.ground.accelerate,
                   "1/s",
                   {0, 30},
                   any_rate,
                   "Wish speeds gained per second on the ground. Low feels heavy, high feels "
                   "instant. Quake and QuakeWorld use it in the air too.",
                   rule::friction},
                  {"sv_maxspeed",
                   &s.ground.max_speed,
                   "units/s",
                   {0, 1000},
                   any_speed,
                   "The fastest that the keys ask for. It does not cap the velocity. To go above "
                   "the key speeds, raise those too. The doom model uses it only in water."},
                  {"sv_edgefriction",
                   &s.ground.edge_friction,
                   "x",
                   {0, 8},
                   {0, 100},
                   "Multiplies friction near a drop, which helps to stop at a ledge. 1 is off.",
                   rule::edge_friction},
                  {"sv_duckspeed",
                   &s.ground.crouch_speed,
                   "units/s",
                   {0, 400},
                   any_speed,
                   "Replaces sv_maxspeed while crouched.",
                   rule::crouch_speed},
                  {"sv_stepheight",
                   &s.ground.step_height,
                   "units",
                   {0, 48},
                   {0, 128},
                   "The highest step that is walked up. At 0 every seam in a floor is a wall."},
                  {"sv_ladderspeed",
                   &s.ladder.speed,
                   "units/s",
                   {0, 600},
                   any_speed,
                   "How fast ladders are climbed. At 0 they are plain walls; too high, and the top "
                   "flies by."},
              });
}

void add_air(Cvars& table, Settings& s) {
    add_group(
        table, "Jumping and air",
        {
            {"sv_jumpspeed",
             &s.jump.speed,
             "units/s",
             {0, 800},
             any_speed,
             "Upward speed of a jump. Height grows with its square."},
            {"sv_gravity",
             &s.air.gravity,
             "units/s^2",
             {0, 2000},
             any_speed,
             "Downward acceleration. Low floats, high snaps. At 0 a jump never comes down."},
            {"sv_airaccelerate",
             &s.air.accelerate,
             "1/s",
             {0, 150},
             any_rate,
             "Wish speeds gained per second in the air. At 0 there is no air control; surfing "
             "wants about 100.",
             rule::air_rate},
            {"sv_airspeed",
             &s.air.max_speed,
             "units/s",
             {0, 320},
             any_speed,
             "In the air, the keys add speed only up to this much in the direction they point. "
             "Turning while strafing gains speed because it is small. In cpm it is for a strafe "
             "key alone.",
             rule::air_cap},
            {"sv_autohop", &s.jump.autohop, "", zero_to_one, zero_to_one,
             "Holding jump jumps again on landing."},
            {"sv_jumpbuffer",
             &s.jump.buffer,
             "s",
             {0, 0.3F},
             {0, 2},
             "A jump tapped this long before landing still counts. Too long, and jumps come "
             "unasked.",
             rule::jump_buffer},
            {"sv_trimp", &s.jump.trimp, "", zero_to_one, zero_to_one,
             "The share of a slope's climb rate that a jump adds, turning speed into height."},
            {"sv_maxvelocity",
             &s.air.max_velocity,
             "units/s",
             {0, 10000},
             any_speed,
             "Caps each axis of the velocity. In QuakeWorld, Quake II and Quake III it caps only a "
             "bounce."},
        });
}

void add_assists(Cvars& table, Settings::Assists& s) {
    add_group(table, "Assists",
              {
                  {"sv_coyotetime",
                   &s.coyote_time,
                   "s",
                   {0, 0.3F},
                   {0, 2},
                   "A jump still works this long after running off an edge. At 0 a late press is "
                   "lost; too long, and you jump off thin air.",
                   rule::assists},
                  {"sv_airjumps",
                   &s.air_jumps,
                   "",
                   {0, 3},
                   {0, 1000},
                   "Jumps that a fresh press gives in the air, between two landings. 1 is the "
                   "double jump; many, and you fly.",
                   rule::assists},
                  {"sv_sprint",
                   &s.sprint,
                   "x",
                   {0, 3},
                   {0, 10},
                   "Multiplies your speed while the sprint key is held, unless you crouch. 1 is "
                   "off; below 1, it is a walk key.",
                   rule::assists},
                  {"sv_maxslope",
                   &s.max_slope,
                   "degrees",
                   {0, 80},
                   {0, 80},
                   "The steepest floor. The keys cannot take you up a steeper one, so they cannot "
                   "surf it either. 0 is Quake's rule: 45.6, and steeper slopes can be "
                   "crept up.",
                   rule::assists},
                  {"sv_crouchjump", &s.crouch_jump, "", zero_to_one, zero_to_one,
                   "Crouching in the air lifts the feet instead of lowering the head, which "
                   "reaches higher ledges.",
                   rule::assists},
                  {"sv_airstep", &s.air_step, "", zero_to_one, zero_to_one,
                   "Steps are taken in the air too, so hopping up stairs flows. Off, a jump "
                   "reaches no ledge above its own height.",
                   rule::assists},
                  {"sv_analog", &s.analog, "", zero_to_one, zero_to_one,
                   "Speed is in proportion to how far a stick is pushed. Off, friction swallows a "
                   "slight push, and top speed comes before the rim.",
                   rule::assists},
              });
}

void add_arena(Cvars& table, Settings::Arena& s) {
    add_group(
        table, "CPM and Quake Live",
        {
            {"sv_aircontrol",
             &s.air_control,
             "",
             {0, 400},
             any_rate,
             "How hard forward or back alone bends your path in the air, at no cost in speed. 0 is "
             "off; high, and you fly where you look.",
             rule::air_control},
            {"sv_airstrafeaccelerate",
             &s.strafe_accelerate,
             "1/s",
             {0, 150},
             any_rate,
             "Replaces sv_airaccelerate with a strafe key alone, where sv_airspeed caps the wish. "
             "Low turns wide, high turns tight.",
             rule::air_control},
            {"sv_airstopaccelerate",
             &s.stop_accelerate,
             "1/s",
             {0, 10},
             any_rate,
             "Replaces sv_airaccelerate when the keys point against your motion. At 0 a jump "
             "cannot "
             "be called off; high, and you stop dead in the air.",
             rule::air_control},
            {"sv_doublejump",
             &s.double_jump,
             "units/s",
             {0, 300},
             any_speed,
             "Added to a jump that comes soon after another. In quakelive it fades over "
             "sv_doublejump_time. 0 is off.",
             rule::double_jump},
            {"sv_doublejump_time",
             &s.double_jump_time,
             "s",
             {0, 1},
             {0, 60},
             "How soon the second jump must come. Longer than a jump lasts, and every hop is a "
             "double one.",
             rule::double_jump},
            {"sv_airstepfriction",
             &s.air_step_friction,
             "",
             {0, 0.5F},
             zero_to_one,
             "The share of horizontal speed lost by stepping onto a ledge while rising. At 0 "
             "stairs are "
             "free; at 1 each one stops you.",
             rule::air_steps},
            {"sv_bunnyhop",
             &s.bunny_hop,
             "1/s",
             {0, 2},
             {0, 10},
             "How fast forward alone creeps toward twice sv_maxspeed. 0 is off; high, and nobody "
             "needs to strafe.",
             rule::forward_gain},
        });
}

void add_variants(Cvars& table, Settings::Variants& s) {
    add_group(
        table, "Game versions",
        {
            {"sv_roundvelocity", &s.round_velocity, "", zero_to_one, zero_to_one,
             "Rounds the velocity to whole numbers after each tick, so jumps go higher at some "
             "tick rates. CPMA and OpenArena turn it off.",
             rule::rounding},
            {"sv_jumpfix", &s.jump_fix, "", zero_to_one, zero_to_one,
             "A jump on the tick after a landing has its full speed, as on nearly all servers. "
             "When it is off, what is left of the fall can swallow it.",
             rule::server_fixes},
            {"sv_landingfix", &s.landing_fix, "", zero_to_one, zero_to_one,
             "A landing ends the fall at once, even if the floor was not hit, as on some servers.",
             rule::server_fixes},
            {"sv_teleportpause", &s.teleport_pause, "", zero_to_one, zero_to_one,
             "The keys do nothing for a tick after a Quake map's teleporter.", rule::server_fixes},
            {"sv_stamina", &s.stamina, "", zero_to_one, zero_to_one,
             "A jump tires you for 1.3 s, as in Counter-Strike: the next is lower, and the ground "
             "brakes you.",
             rule::stamina},
            {"sv_earlyduck", &s.early_duck, "", zero_to_one, zero_to_one,
             "sv_duckscale applies as soon as crouch is held, as in Counter-Strike. When it is "
             "off, it applies once you are down.",
             rule::early_duck},
            {"sv_rampfix", &s.ramp_fix, "", zero_to_one, zero_to_one,
             "A move that sticks in a ramp is tried again from just off it, as on surf servers.",
             rule::ramp_fix},
            {"sv_groundvelocity", &s.ground_velocity, "", zero_to_one, zero_to_one,
             "You take on the velocity of a moving floor when you leave it. Maps' boosters "
             "need this.",
             rule::ground_velocity},
            {"sv_startspeed",
             &s.start_speed,
             "units/s",
             {0, 1000},
             any_speed,
             "The horizontal speed limit in a course's start zone, as on timer servers. 0 is "
             "no limit."},
            {"sv_jumpdelay",
             &s.jump_delay,
             "s",
             {0, 0.5F},
             {0, 60},
             "The least time from one jump to the next.",
             rule::air_steps},
            {"sv_swimscale",
             &s.swim_scale,
             "",
             zero_to_one,
             {0, 10},
             "The share of sv_maxspeed at which you swim.",
             rule::air_steps},
            {"sv_wadescale",
             &s.wade_scale,
             "",
             zero_to_one,
             {0, 10},
             "The share of sv_maxspeed at which you wade.",
             rule::air_steps},
        });
}

void add_walls(Cvars& table, Settings& s) {
    add_group(
        table, "Walls",
        {
            {"sv_wallslide", &s.wall_slide.enabled, "", zero_to_one, zero_to_one,
             "Keep speed when a wall turns you, as long as a direction key is held."},
            {"sv_wallslide_tolerance", &s.wall_slide.tolerance, "cos", zero_to_one, zero_to_one,
             "Cosine of the sharpest turn that costs nothing; 0.5 is 60 degrees. Near 0, a hit "
             "that is almost head-on throws you sideways at full speed, which is meant."},
            {"sv_wallslide_ticks",
             &s.wall_slide.ticks,
             "ticks",
             {0, 10},
             {0, 1000},
             "How long one impact is covered for. At 0 nothing is kept."},
            {"sv_wallslide_falloff", &s.wall_slide.gentle_falloff, "", zero_to_one, zero_to_one,
             "Past the tolerance, lose speed gently and not in proportion. A hit that is almost "
             "head-on then throws you sideways at half speed, which is meant."},
            {"sv_bounce", &s.bounce.enabled, "", zero_to_one, zero_to_one,
             "Bounce off walls like a super ball."},
            {"sv_bounce_factor",
             &s.bounce.factor,
             "x",
             {0, 2},
             {0, 2},
             "Horizontal speed after a bounce over speed before. Above 1, each bounce gains "
             "speed."},
            {"sv_bounce_minspeed",
             &s.bounce.min_speed,
             "units/s",
             {0, 500},
             any_speed,
             "The least speed into a wall that bounces. Too low, and you cannot stand by a wall."},
        });
}

void add_water_and_doom(Cvars& table, Settings& s) {

    add_group(table, "Water",
              {
                  {"sv_wateraccelerate",
                   &s.water.accelerate,
                   "1/s",
                   {0, 30},
                   any_rate,
                   "Wish speeds gained per second while swimming.",
                   rule::water_rates},
                  {"sv_waterfriction",
                   &s.water.friction,
                   "1/s",
                   {0, 10},
                   any_rate,
                   "Drag for each of feet, waist and eyes in the water. At 0 a dive never slows.",
                   rule::water_rates},
              });
    add_group(table, "Doom-style running",
              {
                  {"sv_thrust",
                   &s.thrust.forward,
                   "units/s^2",
                   {0, 5000},
                   any_speed,
                   "Forward push. Top speed is where it balances sv_glide.",
                   rule::thrust},
                  {"sv_sidethrust",
                   &s.thrust.side,
                   "units/s^2",
                   {0, 5000},
                   any_speed,
                   "Sideways push. It adds to the forward one, so a diagonal is faster.",
                   rule::thrust},
                  {"sv_airthrust", &s.thrust.air, "", zero_to_one, zero_to_one,
                   "The share of the thrust that works in the air, where nothing limits the speed.",
                   rule::thrust},
                  {"sv_glide",
                   &s.thrust.glide,
                   "",
                   {0.5F, 1},
                   zero_to_one,
                   "The share of speed kept on the ground each 1/35 second. At 1 you never stop.",
                   rule::thrust},
              });
}

void add_half_life(Cvars& table, Settings& s) {
    add_group(table, "Half-Life and Source",
              {
                  {"sv_duckscale", &s.duck.scale, "", zero_to_one, zero_to_one,
                   "The share of the keys' speed that is left while crouched. At 0 a crouch roots "
                   "you; at 1 it costs nothing.",
                   rule::slow_duck},
                  {"sv_ducktime", &s.duck.down_time, "s", zero_to_one, zero_to_one,
                   "How long crouching takes on the ground. At 0 it is instant, and there is no "
                   "double duck.",
                   rule::slow_duck},
                  {"sv_unducktime", &s.duck.up_time, "s", zero_to_one, zero_to_one,
                   "How long standing up takes on the ground. You are slow, and cannot jump, until "
                   "it is over.",
                   rule::slow_rise},
                  {"sv_bunnycap",
                   &s.jump.bunny_cap,
                   "x",
                   {0, 4},
                   {0, 100},
                   "A jump faster than this many times sv_maxspeed is slowed. 0 is off; below 1, "
                   "every running jump is.",
                   rule::bunny_cap},
                  {"sv_bunnykeep", &s.jump.bunny_keep, "", zero_to_one, zero_to_one,
                   "The share of that cap that such a jump is left with. At 1 it only limits; at 0 "
                   "it stops you dead.",
                   rule::bunny_cap},
                  {"sv_deadstrafe", &s.air.dead_strafe, "", zero_to_one, zero_to_one,
                   "The share of air acceleration that works while rising at up to 140 units/s. 1 "
                   "is off; at 0 the keys do nothing then.",
                   rule::dead_strafe},
                  {"sv_ladderjump",
                   &s.ladder.jump_speed,
                   "units/s",
                   {0, 600},
                   any_speed,
                   "How fast jump pushes you off a ladder. At 0 you only let go.",
                   rule::ladder_jump},
              });
}

void add_rules_and_body(Cvars& table, Settings& s) {
    constexpr Range any_size{1, 512};
    add_group(table, "Model and keys",
              {
                  {"sv_model", &s.model, "", any_model, any_model,
                   "Whose rules a tick follows. This changes only the rules; a preset sets the "
                   "game's numbers too.",
                   every_model, model_names()},
                  {"tick_rate",
                   &s.tick_rate,
                   "ticks/s",
                   {30, 333},
                   {10, 1000},
                   "Movement steps per second. QuakeWorld, Quake II, Quake III and Half-Life round "
                   "the tick "
                   "to whole milliseconds, and their jumps depend on it."},
                  {"cl_forwardspeed",
                   &s.keys.forward_speed,
                   "units/s",
                   {0, 1000},
                   any_speed,
                   "What the forward and back keys ask for. In Quake III, 127 stands for "
                   "sv_maxspeed. The doom model uses it only in water."},
                  {"cl_sidespeed",
                   &s.keys.side_speed,
                   "units/s",
                   {0, 1000},
                   any_speed,
                   "What the strafe keys ask for. Against cl_forwardspeed, it sets the angle of a "
                   "diagonal."},
                  {"cl_upspeed",
                   &s.keys.up_speed,
                   "units/s",
                   {0, 1000},
                   any_speed,
                   "What jump and crouch ask for in water. Below 10, jump does nothing.",
                   rule::up_speed},
              });
    add_group(table, "Body",
              {
                  {"sv_boxwidth",
                   &s.body.width,
                   "units",
                   {8, 64},
                   any_size,
                   "Width of the player's box. Too wide, and doorways are shut."},
                  {"sv_boxheight",
                   &s.body.height,
                   "units",
                   {24, 96},
                   any_size,
                   "Height of the player's box."},
                  {"sv_duckheight",
                   &s.body.crouch_height,
                   "units",
                   {16, 96},
                   any_size,
                   "Height of the box while crouched.",
                   rule::crouching},
                  {"sv_eyeheight",
                   &s.body.eye_height,
                   "units",
                   {8, 96},
                   {0, 512},
                   "Height of the eye above the feet. Low feels fast; above the box, it sees "
                   "through ceilings."},
                  {"sv_duckeyeheight",
                   &s.body.crouch_eye_height,
                   "units",
                   {8, 96},
                   {0, 512},
                   "Height of the eye while crouched.",
                   rule::crouching},
              });
}

void add_sway(Cvars& table, Settings::Sway& s) {
    constexpr Range any_travel{-10, 10};
    add_group(
        table, "Lean, bob and gun",
        {
            {"cl_rollangle",
             &s.roll_angle,
             "degrees",
             {0, 10},
             {-45, 45},
             "The largest lean into sideways motion. Much above 3 is queasy. In the quake model it "
             "bends the path a little."},
            {"cl_rollspeed",
             &s.roll_speed,
             "units/s",
             {0, 600},
             any_speed,
             "The sideways speed at which the lean is full. Low makes it snap."},
            {"cl_bob",
             &s.bob,
             "s",
             {0, 0.06F},
             {-1, 1},
             "Units of bob for each unit/s of horizontal speed. 0 is off."},
            {"cl_bobcycle",
             &s.bob_cycle,
             "s",
             {0.1F, 2},
             {0, 60},
             "The bob's period. Short patters, long sways, and 0 is off."},
            {"cl_bobup", &s.bob_up, "", zero_to_one, zero_to_one,
             "The share of the period that the upper half of the wave takes."},
            {"cl_bobmax",
             &s.bob_max,
             "units",
             {0, 10},
             {0, 64},
             "The highest bob. It flattens the wave's peak at running speed."},
            {"cl_bobmin", &s.bob_min, "units", {-10, 0}, {-64, 0}, "The lowest bob."},
            {"cl_gunbob",
             &s.gun_bob,
             "x",
             {0, 2},
             any_travel,
             "The gun's travel along the view, per unit of bob."},
            {"cl_gunsway",
             &s.gun_sway,
             "x",
             {0, 2},
             any_travel,
             "Its travel to the right. Quake left this switched off, at 0.4."},
            {"cl_gunlift",
             &s.gun_lift,
             "x",
             {0, 2},
             any_travel,
             "Its travel upward. Quake left this switched off, at 0.8."},
            {"cl_stepsmooth",
             &s.step_smooth,
             "units/s",
             {0, 300},
             any_speed,
             "How fast the eye catches up after a step. Low feels like wading, and 0 is off."},
        });
}

}  // namespace

Cvars cvars_of(Settings& settings) {
    Cvars table;
    add_running(table, settings);
    add_air(table, settings);
    add_assists(table, settings.assists);
    add_walls(table, settings);
    add_sway(table, settings.sway);
    add_water_and_doom(table, settings);
    add_half_life(table, settings);
    add_arena(table, settings.arena);
    add_variants(table, settings.variants);
    add_rules_and_body(table, settings);
    return table;
}

}  // namespace strafelab
