#pragma once

// How each lesson is played. A script has a few variants, and the tuning decides which is best.

namespace strafelab {

class LessonBot;

struct Routine {
    void (*script)(LessonBot& bot, int variant) = nullptr;
    int variants = 1;
};

/// Units from a lesson's start, in assets/maps/school.map.
namespace yards {
constexpr float longest_run_up = 640.0F;
constexpr float ramp_begins = 288.0F;
constexpr float ramp_length = 3584.0F;
constexpr float ramp_depth = 672.0F;  ///< The depth of the ramp's foot where it begins.
constexpr float ramp_fall = 0.125F;   ///< How much deeper it gets for each unit along it.
constexpr float platform_middle = 384.0F;
constexpr float far_side = 1152.0F;
constexpr float ledge = 512.0F;
constexpr float wall = 512.0F;
}  // namespace yards

namespace scripts {
void plain_hops(LessonBot& bot, int variant);
void plain_drop(LessonBot& bot, int variant);
void circle_jump(LessonBot& bot, int variant);
void strafe_jump(LessonBot& bot, int variant);
void bunny_hop(LessonBot& bot, int variant);
void air_control(LessonBot& bot, int variant);
void surf(LessonBot& bot, int variant);
void ride_and_climb(LessonBot& bot, int variant);
void rocket_jump(LessonBot& bot, int variant);
void wall_slide(LessonBot& bot, int variant);
void bounce(LessonBot& bot, int variant);
}  // namespace scripts

}  // namespace strafelab
