#pragma once

#include <glm/vec2.hpp>

#include <optional>
#include <vector>

namespace strafelab {

struct Rect {
    glm::vec2 corner{0.0F};  ///< The top left.
    glm::vec2 size{0.0F};

    /// The point at these fractions of its width and height.
    [[nodiscard]] glm::vec2 at(glm::vec2 share) const { return corner + share * size; }
    [[nodiscard]] glm::vec2 end() const { return corner + size; }
};

/// Where an overlay would like to be: with its `anchor`, in fractions of its own size, on `point`.
struct WantedPlace {
    glm::vec2 point{0.0F};
    glm::vec2 anchor{0.0F};
};

/// Lays out one frame, so that nothing overlaps or crosses the window's edge. Panes dock to the
/// edges first, and what remains is the viewport. Overlays then take places in it, first come first
/// served.
class Layout {
public:
    enum class Edge { left, top, bottom };

    /// All lengths are whole, so that edges which should meet do.
    Layout(const Rect& viewport, float gap) : viewport_(viewport), gap_(gap) {}

    [[nodiscard]] const Rect& viewport() const { return viewport_; }

    /// Cuts a strip off the viewport, `depth` deep if there is that much.
    Rect dock(Edge edge, float depth);

    /// Takes the free place nearest to the wanted one. None if there is no room.
    [[nodiscard]] std::optional<Rect> place(const WantedPlace& wanted_place, glm::vec2 size);

    /// The same for what can shrink, as far as `least`.
    [[nodiscard]] std::optional<Rect> place(const WantedPlace& wanted_place, glm::vec2 size,
                                            glm::vec2 least);

    /// Takes just this place, if it is free.
    [[nodiscard]] bool take(const Rect& rect);

private:
    [[nodiscard]] bool is_free(const Rect& rect) const;
    [[nodiscard]] std::vector<float> stops(int axis, const Rect& wanted) const;

    Rect viewport_;
    float gap_;
    std::vector<Rect> taken_;
};

}  // namespace strafelab
