#pragma once

#include <glm/vec2.hpp>

#include <optional>
#include <vector>

namespace strafelab {

struct Rect {
    glm::vec2 corner{0.0F};  ///< The top left.
    glm::vec2 size{0.0F};

    /// The point at these shares of its width and height.
    [[nodiscard]] glm::vec2 at(glm::vec2 share) const { return corner + share * size; }
    [[nodiscard]] glm::vec2 end() const { return corner + size; }
};

/// Where an overlay would like to be: with its `anchor`, in shares of its own size, on `point`.
struct WantedPlace {
    glm::vec2 point{0.0F};
    glm::vec2 anchor{0.0F};
};

/// Shares out the window for one frame, so that nothing overlaps or crosses its edge. Panes dock
/// first, and leave the stage. Overlays then take places on it, and the earlier has the better.
class Layout {
public:
    enum class Edge { left, top, bottom };

    /// All lengths are whole, so that edges which should meet do.
    Layout(const Rect& stage, float gap) : stage_(stage), gap_(gap) {}

    [[nodiscard]] const Rect& stage() const { return stage_; }

    /// Cuts a strip off the stage, `depth` deep if there is that much.
    Rect dock(Edge edge, float depth);

    /// Takes the free place nearest to the wish. None if there is no room.
    [[nodiscard]] std::optional<Rect> place(const WantedPlace& wish, glm::vec2 size);

    /// The same for what can shrink, as far as `least`.
    [[nodiscard]] std::optional<Rect> place(const WantedPlace& wish, glm::vec2 size,
                                            glm::vec2 least);

    /// Takes just this place, if it is free.
    [[nodiscard]] bool take(const Rect& rect);

private:
    [[nodiscard]] bool is_free(const Rect& rect) const;
    [[nodiscard]] std::vector<float> stops(int axis, const Rect& wanted) const;

    Rect stage_;
    float gap_;
    std::vector<Rect> taken_;
};

}  // namespace strafelab
