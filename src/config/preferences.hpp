#pragma once

#include "config/skill.hpp"
#include "cvars/cvar.hpp"

namespace strafelab {

constexpr std::string_view mesh_scale_cvar = "lab_mesh_scale";
constexpr float default_mesh_scale = 0.0254F;

/// The cvars that belong to a person and not to a feel. No preset touches them, and a run
/// depends on none but `mesh_scale`. The table in preferences.cpp says what each one is.
struct Preferences {
    struct Look {
        float sensitivity = 3.0F;
        float yaw = 0.022F;
        float pitch = 0.022F;
        bool invert = false;
        float dpi = 800.0F;
        float key_speed = 160.0F;
        float stick_speed = 220.0F;
        float dead_zone = 0.18F;

        bool operator==(const Look&) const = default;
    };

    struct Display {
        float fov = 90.0F;
        bool comfort = false;
        int quality = 0;
        bool textures = true;
        float gamma = 1.0F;
        bool fullscreen = false;
        bool vsync = true;
        float max_fps = 250.0F;
        float ui_scale = 0.0F;
        float volume = 0.6F;

        bool operator==(const Display&) const = default;
    };

    struct Overlays {
        bool gun = true;
        bool crosshair = true;
        bool speed = true;
        bool keys = false;
        bool vectors = false;
        bool trail = false;
        bool line = false;
        bool gate = true;
        bool arc = false;
        bool strafe = false;
        bool plots = false;
        bool clip = false;
        bool reach = false;

        bool operator==(const Overlays&) const = default;
    };

    Look look;
    Display display;
    Overlays show;
    float metres_per_unit = 0.0254F;
    float mesh_scale = default_mesh_scale;
    int solver_skill = static_cast<int>(Skill::strafe);

    /// The highest skill that the solver may use.
    [[nodiscard]] Skill highest_skill() const { return static_cast<Skill>(solver_skill); }

    bool operator==(const Preferences&) const = default;
};

[[nodiscard]] Cvars cvars_of(Preferences& preferences);

/// The group of rows that switch overlays on and off.
constexpr std::string_view overlay_group = "Overlays";

}  // namespace strafelab
