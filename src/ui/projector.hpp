#pragma once

#include "base/maths.hpp"
#include "lab/lab.hpp"
#include "render/frame.hpp"
#include "ui/canvas.hpp"

#include <algorithm>

namespace strafelab {

/// From the world to the window.
class Projector {
public:
    explicit Projector(const Lab& lab)
        : camera_(viewpoint_of(lab.session).camera),
          window_(glm::max(vec(ImGui::GetIO().DisplaySize), 1.0F)),
          lens_(
              projection_for(lab.config().preferences.display.fov, glm::ivec2{window_}, 4096.0F)) {}

    [[nodiscard]] float distance_to(glm::vec3 point) const {
        return glm::distance(point, camera_.eye);
    }

    /// None if it is out of view.
    [[nodiscard]] std::optional<glm::vec2> place_of(glm::vec3 point) const {
        const glm::vec3 seen = in_view(point);
        return seen.z > std::max({std::abs(seen.x), std::abs(seen.y), 1.0F})
                   ? std::optional{on_window(seen)}
                   : std::nullopt;
    }

    /// The unit vector from the window's middle toward it. What lies behind is to the left or
    /// right.
    [[nodiscard]] glm::vec2 way_to(glm::vec3 point) const {
        const glm::vec3 seen = in_view(point);
        const glm::vec2 way{seen.z > 0.0F ? seen.x : std::copysign(glm::length(seen), seen.x),
                            seen.y};
        return way == glm::vec2{0.0F} ? glm::vec2{1.0F, 0.0F} : glm::normalize(way);
    }

    /// The part of it that is in view, with a dot at its end.
    void draw_line(glm::vec3 from, glm::vec3 to, ImU32 colour, const Canvas& canvas) const {
        glm::vec3 a = in_view(from);
        glm::vec3 b = in_view(to);
        for (const glm::vec3 side :
             {glm::vec3{1, 0, 1}, glm::vec3{-1, 0, 1}, glm::vec3{0, 1, 1}, glm::vec3{0, -1, 1}}) {
            const float in_a = glm::dot(a, side) - 0.1F;
            const float in_b = glm::dot(b, side) - 0.1F;
            if (in_a < 0.0F && in_b < 0.0F) {
                return;
            }
            if (in_a < 0.0F || in_b < 0.0F) {
                (in_a < 0.0F ? a : b) = glm::mix(a, b, in_a / (in_a - in_b));
            }
        }
        const ImU32 shade = (colour & IM_COL32_A_MASK) | (ink::card & ~IM_COL32_A_MASK);
        canvas.list.AddLine(im(on_window(a)), im(on_window(b)), shade, 4.0F * canvas.theme.scale);
        canvas.list.AddLine(im(on_window(a)), im(on_window(b)), colour, 2.0F * canvas.theme.scale);
        draw_dot(to, colour, canvas);
    }

    void draw_dot(glm::vec3 point, ImU32 colour, const Canvas& canvas) const {
        if (const std::optional<glm::vec2> place = place_of(point)) {
            canvas.list.AddCircleFilled(im(*place), canvas.theme.px(5), colour, 12);
        }
    }

private:
    /// Right, down and ahead, scaled so that the window's edges are at 45 degrees.
    [[nodiscard]] glm::vec3 in_view(glm::vec3 point) const {
        const glm::vec3 way = point - camera_.eye;
        const glm::vec3 right = unit(glm::cross(camera_.forward, camera_.up));
        return {glm::dot(way, right) * lens_[0][0],
                glm::dot(way, glm::cross(camera_.forward, right)) * lens_[1][1],
                glm::dot(way, camera_.forward)};
    }

    [[nodiscard]] glm::vec2 on_window(glm::vec3 seen) const {
        return (glm::vec2{seen} / seen.z + 1.0F) * window_ / 2.0F;
    }

    Camera camera_;
    glm::vec2 window_;
    glm::mat4 lens_;
};

}  // namespace strafelab
