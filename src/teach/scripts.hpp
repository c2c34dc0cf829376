#pragma once

// How each lesson is played. A script has a few variants, and the tuning decides which is best.

namespace strafelab {

class Pupil;

struct Routine {
    void (*script)(Pupil& pupil, int variant) = nullptr;
    int variants = 1;
};

/// Units from a lesson's start, in assets/maps/school.map.
namespace yards {
constexpr float longest_run_up = 640.0F;
constexpr float ramp_begins = 288.0F;
constexpr float ramp_length = 3584.0F;
constexpr float ramp_depth = 672.0F;  ///< Of its foot where it begins,
constexpr float ramp_fall = 0.125F;   ///< and more for each unit along it.
constexpr float platform_middle = 384.0F;
constexpr float far_side = 1152.0F;
constexpr float ledge = 512.0F;
constexpr float wall = 512.0F;
}  // namespace yards

namespace scripts {
void plain_hops(Pupil& pupil, int variant);
void plain_drop(Pupil& pupil, int variant);
void circle_jump(Pupil& pupil, int variant);
void strafe_jump(Pupil& pupil, int variant);
void bunny_hop(Pupil& pupil, int variant);
void air_control(Pupil& pupil, int variant);
void surf(Pupil& pupil, int variant);
void ride_and_climb(Pupil& pupil, int variant);
void rocket_jump(Pupil& pupil, int variant);
void wall_slide(Pupil& pupil, int variant);
void bounce(Pupil& pupil, int variant);
}  // namespace scripts

}  // namespace strafelab
