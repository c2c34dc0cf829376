#pragma once

#include "lab/session/controls.hpp"
#include "lab/session/playthrough.hpp"

#include <array>
#include <optional>
#include <string_view>

namespace strafelab {

/// From where a replay is watched.
class ReplayCamera {
public:
    enum class Mode { eyes, chase, free };
    static constexpr std::array<std::string_view, 3> mode_names{"eyes", "chase", "free"};

    [[nodiscard]] Mode mode() const { return mode_; }

    /// A free camera starts at `eye`.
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

class Session;

/// When and from where a frame sees the game.
struct Viewpoint {
    float blend = 1.0F;      ///< How far it is between the last two ticks.
    glm::vec2 angles{0.0F};  ///< Pitch and yaw: the newest input, or between a replay's ticks.
    Camera camera;
};

[[nodiscard]] Viewpoint viewpoint_of(const Session& session);

/// What the crosshair is on. None for the sky or the void.
[[nodiscard]] std::optional<Hit> aimed_surface(const Session& session);

/// The origin of a player who stands there, or on the floor below.
[[nodiscard]] std::optional<glm::vec3> aimed_standing_place(const Session& session);

}  // namespace strafelab
