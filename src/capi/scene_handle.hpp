#pragma once

// A scene's handle. scene.cpp has the calls that make or change one, and scene_queries.cpp those
// that ask about it.

#include "capi/handles.hpp"

#include <strafelab/scene.hpp>

#include <optional>
#include <set>

/// A `Scene`, and what the C interface adds to it: a camera for each player, events that are read
/// one by one, and texts that outlast a call. Add and remove players, teleport, step, copy and load
/// through this struct, which keeps those up to date.
struct strafelab_scene {  // NOLINT(readability-identifier-naming)
    /// `start` has no players.
    strafelab_scene(const strafelab::capi::Space& its_space, const strafelab::Scene& start)
        : space(its_space), scene(start) {}

    strafelab::BodyId add_player(glm::vec3 origin, bool collides);
    void remove(strafelab::BodyId body);
    [[nodiscard]] bool teleport(strafelab::BodyId body, glm::vec3 position, float reach);
    void step();
    void copy(const strafelab_scene& from);
    void load(std::span<const std::uint8_t> bytes);

    /// The angles are ours.
    [[nodiscard]] strafelab::Camera camera(strafelab::BodyId player, float pitch, float yaw,
                                           float blend) const;

    /// Fetched when first asked for, so that a step allocates nothing.
    [[nodiscard]] const std::vector<strafelab::SceneEvent>& events() const;

    /// A copy of one of the map's texts, with a null at its end, that lasts as long as this handle.
    [[nodiscard]] const char* lasting(std::string_view text) const;

    strafelab::capi::Space space;
    strafelab::Scene scene;

private:
    struct CameraOfPlayer {
        strafelab::BodyId player = 0;
        strafelab::capi::PlayerCamera camera{};
    };
    using Cameras = std::vector<CameraOfPlayer>;

    /// Where the body's camera is in `cameras_`, or would go.
    [[nodiscard]] std::size_t place_of(strafelab::BodyId body) const;
    [[nodiscard]] bool has_camera(strafelab::BodyId body) const;

    Cameras cameras_;  ///< Sorted by player.
    mutable std::optional<std::vector<strafelab::SceneEvent>> events_;
    mutable std::set<std::string, std::less<>> texts_;
};
