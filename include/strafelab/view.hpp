#pragma once

#include <strafelab/detail/memory.hpp>
#include <strafelab/movement.hpp>
#include <strafelab/settings.hpp>

#include <glm/vec3.hpp>

namespace strafelab {

/// Where to draw from.
struct Camera {
    glm::vec3 eye{0.0F};        ///< Units; bob and step smoothing included.
    glm::vec3 forward{0.0F};    ///< Unit vector.
    glm::vec3 up{0.0F};         ///< Unit vector; lean included.
    float roll = 0.0F;          ///< Degrees of lean; positive tips the head to the right.
    float bob = 0.0F;           ///< Units of bob.
    glm::vec3 gun_shift{0.0F};  ///< Units from the gun's resting place, in world axes.
};

/// Lean, bob and step smoothing. It follows a player and never moves one. Copy it to save it.
struct View {
    detail::ViewMemory memory{};  ///< Opaque.
};

/// Call once after each `step`, with the events that it returned.
void follow(View& view, const Player& player, const Events& events, const Settings& settings);

/// The camera after the last tick. Call it every frame with the newest mouse angles, in degrees.
[[nodiscard]] Camera camera_of(const View& view, const Player& player, float pitch, float yaw,
                               const Settings& settings);

}  // namespace strafelab
