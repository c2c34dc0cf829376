#pragma once

#include "lab/controls.hpp"
#include "lab/playthrough.hpp"

#include <array>
#include <string_view>

namespace strafelab {

/// From where a replay is watched.
class ReplayCamera {
public:
    enum class Mode { eyes, chase, free };
    static constexpr std::array<std::string_view, 3> mode_names{"eyes", "chase", "free"};

    [[nodiscard]] Mode mode() const { return mode_; }

    /// A free camera sets off from `eye`.
    void set_mode(Mode mode, glm::vec3 eye);

    /// Moves a free camera by the keys that move a player.
    void fly(const Input& input, double seconds);

    /// `own` is what the player sees. A free camera looks as `controls` do.
    [[nodiscard]] Camera view(const Camera& own, glm::vec2 angles, const Controls& controls,
                              const Collider& scene) const;

private:
    Mode mode_ = Mode::eyes;
    glm::vec3 eye_{0.0F};
};

}  // namespace strafelab
