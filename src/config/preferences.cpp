#include "config/preferences.hpp"

#include <array>

namespace strafelab {
namespace {

constexpr std::array<std::string_view, 4> quality_names{"auto", "low", "medium", "high"};

Cvar toggle(std::string_view name, bool& field, std::string_view help) {
    return {name, &field, "", {0, 1}, {0, 1}, help};
}

void add_look(Cvars& table, Preferences::Look& look) {
    add_group(
        table, "Mouse and controller",
        {
            {"sensitivity",
             &look.sensitivity,
             "",
             {0.1F, 12},
             {0, 1000},
             "Times m_yaw, the degrees turned for each count of the mouse."},
            toggle("m_invert", look.invert, "Pushing the mouse or the stick forward looks down."),
            {"m_dpi",
             &look.dpi,
             "counts/in",
             {100, 6400},
             {0, 100000},
             "Your mouse's resolution. It is used only to show centimetres per turn."},
            {"m_yaw",
             &look.yaw,
             "degrees",
             {0, 0.1F},
             {-10, 10},
             "Turn for each count at sensitivity 1. Quake's is 0.022."},
            {"m_pitch",
             &look.pitch,
             "degrees",
             {0, 0.1F},
             {-10, 10},
             "Tilt for each count at sensitivity 1. Negative inverts."},
            {"cl_yawspeed",
             &look.key_speed,
             "degrees/s",
             {30, 400},
             {0, 10000},
             "How fast the arrow keys look around."},
            {"joy_lookspeed",
             &look.stick_speed,
             "degrees/s",
             {30, 600},
             {0, 10000},
             "How fast the right stick looks around when fully over."},
            {"joy_deadzone",
             &look.dead_zone,
             "",
             {0, 0.5F},
             {0, 0.95F},
             "The share of a stick's travel that is ignored. Too low, and a worn stick drifts."},
        });
}

void add_display(Cvars& table, Preferences::Display& display) {
    add_group(
        table, "Picture and sound",
        {
            {"fov",
             &display.fov,
             "degrees",
             {60, 130},
             {1, 179},
             "Horizontal field of view on a 4:3 screen. A wider screen shows more at the sides."},
            toggle(
                "cl_comfort", display.comfort,
                "Stills the camera: no lean, no bob and no gun motion. The movement is unchanged."),
            {"r_quality",
             &display.quality,
             "",
             {0, 3},
             {0, 3},
             "Low has plain shadows. Medium adds soft ones and antialiasing, and high adds shade "
             "in corners. Auto is low under software rendering and high otherwise.",
             every_model,
             quality_names},
            toggle("r_textures", display.textures,
                   "The map's own textures and light, where it has any. Off, colour shows slope."),
            {"r_gamma",
             &display.gamma,
             "",
             {1, 2.5F},
             {0.5F, 4},
             "Brightens the dark parts of a map's own look. At 1 it is as the map was lit, and "
             "above 2 it looks washed out."},
            toggle("vid_fullscreen", display.fullscreen, "Fill the screen."),
            toggle("vid_vsync", display.vsync,
                   "Wait for the display, which prevents tearing and adds a little lag."),
            {"vid_maxfps",
             &display.max_fps,
             "frames/s",
             {0, 500},
             {0, 10000},
             "The most frames drawn per second; 0 is no cap. It never changes the movement."},
            {"ui_scale",
             &display.ui_scale,
             "x",
             {0, 3},
             {0, 4},
             "Size of the panel and HUD. 0 follows the window's height."},
            {"volume", &display.volume, "", {0, 1}, {0, 1}, "Loudness of all sounds."},
        });
}

void add_overlays(Cvars& table, Preferences::Overlays& show) {
    add_group(
        table, overlay_group,
        {
            toggle("show_plots", show.plots,
                   "Plots of speed, height, lean and bob over the last seconds."),
            toggle("show_keys", show.keys, "The keys that are held."),
            toggle("show_vectors", show.vectors, "Velocity and wish direction, seen from above."),
            toggle("show_trail", show.trail, "The way you came, coloured by speed."),
            toggle("show_line", show.line,
                   "The path of the ghost that you race, coloured by speed."),
            toggle("show_gate", show.gate, "A marker on a course's next gate."),
            toggle("show_arc", show.arc,
                   "Where a jump from here would land; a running one, if you stand still."),
            toggle("show_strafe", show.strafe,
                   "Which keys and view angles gain speed, each jump's figures, and what would "
                   "have gained more."),
            toggle("show_clip", show.clip,
                   "Clip brushes, triggers, lines to what they fire, and a legend of the colours."),
            toggle("show_reach", show.reach,
                   "Floors, coloured by the least skill that gets there from the spawn point, and "
                   "traps."),
            toggle("show_speed", show.speed, "The speedometer."),
            toggle("show_crosshair", show.crosshair, "The crosshair."),
            toggle("show_gun", show.gun, "The launcher."),
        });
}

}  // namespace

Cvars cvars_of(Preferences& preferences) {
    Cvars table;
    add_look(table, preferences.look);
    add_display(table, preferences.display);
    add_overlays(table, preferences.show);
    add_group(table, "Measuring",
              {
                  {"lab_skill",
                   &preferences.solver_skill,
                   "",
                   {0, 3},
                   {0, 3},
                   "The most that the solver may do: walk, jump at running speed, strafe to gain "
                   "speed, or use rockets too.",
                   every_model,
                   skill_names},
                  {"lab_scale",
                   &preferences.metres_per_unit,
                   "m/unit",
                   {0.01F, 0.05F},
                   {0.0001F, 100},
                   "Metres in one unit, for measuring and exporting. At 0.0254 the player is 1.42 "
                   "m tall; at 0.032, 1.79 m."},
                  {mesh_scale_cvar,
                   &preferences.mesh_scale,
                   "m/unit",
                   {0.01F, 0.05F},
                   {0.0001F, 100},
                   "Metres of a .glb, .gltf or .obj in one unit; 2.54 suits a file in centimetres. "
                   "A run records it."},
              });
    return table;
}

}  // namespace strafelab
