#pragma once

#include "lab/lab.hpp"
#include "render/frame.hpp"
#include "run/track.hpp"
#include "tools/teach/courses.hpp"
#include "ui/canvas.hpp"
#include "ui/theme.hpp"

namespace strafelab {

/// The keys held, the velocity and wish directions, and the coaching: those that are on.
void draw_overlays(const Lab& lab, const Canvas& canvas);

void draw_keys_held(HeldKeys held, const Bindings& bindings, const Canvas& canvas,
                    const WantedPlace& wanted_place);

/// The lap's clock, and the last split.
void draw_clock(const Lab& lab, const Canvas& canvas);

/// The time, the medal and where most was lost, after a lap.
void draw_finish(const Lab& lab, const Canvas& canvas);

/// The open course's medal times.
void draw_medals(const Lab& lab, const Canvas& canvas);

/// A disc, which is empty for no medal.
void draw_medal(ImDrawList& list, glm::vec2 middle, float radius, std::optional<Medal> medal);

/// The menu, if it is open.
void draw_menu(Lab& lab, const Theme& theme, Layout& layout);

/// The lesson's card, in the school.
void draw_lesson(const Lab& lab, const Canvas& canvas);

/// The strafe guide and the last jump's figures, if they are on or the lesson has them.
void draw_coaching(const Lab& lab, const Canvas& canvas);

/// The survey's floors and the targets that it has not reached, and a route's goal.
void add_solver_props(RenderFrame& frame, const Lab& lab);

/// The survey's legend, and how the route stands.
void draw_solver_cards(const Lab& lab, const Canvas& canvas);

/// The bar that pauses, seeks and takes over a replay, along the bottom.
void draw_transport(Lab& lab, const Theme& theme, Layout& layout);

}  // namespace strafelab
