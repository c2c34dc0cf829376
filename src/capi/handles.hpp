#pragma once

// The structs behind the C header's handles. Each C function runs inside `guarded`, checks its
// arguments with boundary.hpp, converts them to our axes with a `Space`, and calls the C++ library.
// callbacks.cpp wraps a caller's own collision as a `Collider`. A scene's handle is in
// scene_handle.hpp.

#include "capi/player_camera.hpp"
#include "capi/space.hpp"
#include "movement/rules/stance.hpp"

#include <strafelab/mover.hpp>

#include <map>
#include <memory>
#include <string>
#include <vector>

// NOLINTBEGIN(readability-identifier-naming)

struct strafelab_settings {
    strafelab::Settings values;
    std::string warnings{};
};

/// As a collider, it is the static world and every mover at its `to` placement.
struct strafelab_world final : strafelab::Collider {
    explicit strafelab_world(const strafelab_space* asked) : space(asked) {}

    [[nodiscard]] const Collider& still() const {
        return callbacks ? *callbacks : static_cast<const Collider&>(shapes);
    }
    [[nodiscard]] strafelab::Hit sweep(const strafelab::Sweep& sweep) const override;
    [[nodiscard]] strafelab::Contents contents(glm::vec3 point,
                                               strafelab::Margin margin) const override;

    strafelab::capi::Space space;
    strafelab::World shapes;
    std::shared_ptr<const Collider> callbacks;  ///< If set, it replaces `shapes`.
    std::vector<strafelab::Mover> movers;
    std::map<std::uint32_t, std::shared_ptr<const Collider>> movers_callbacks;  ///< By body.
    std::string warnings;
};

struct strafelab_player {
    strafelab::capi::Space space;
    strafelab::Player now;
    strafelab::capi::PlayerCamera camera{};
    strafelab::Events events{};
    strafelab::StepCache cache{};
};

// NOLINTEND(readability-identifier-naming)

namespace strafelab::capi {

/// From a player's feet to their origin.
constexpr glm::vec3 above_feet{0.0F, 0.0F, origin_height};

[[nodiscard]] inline const Settings& values_of(const strafelab_settings* settings) {
    return present(settings, "the settings handle").values;
}

}  // namespace strafelab::capi
