#include "rival.hpp"

// Jolt's other headers need this one first.
#include <Jolt/Jolt.h>
//
#include <Jolt/Core/Factory.h>
#include <Jolt/Core/TempAllocator.h>
#include <Jolt/Physics/Body/BodyCreationSettings.h>
#include <Jolt/Physics/Character/CharacterVirtual.h>
#include <Jolt/Physics/Collision/BroadPhase/BroadPhaseLayerInterfaceTable.h>
#include <Jolt/Physics/Collision/Shape/BoxShape.h>
#include <Jolt/Physics/Collision/Shape/ConvexHullShape.h>
#include <Jolt/Physics/Collision/Shape/MeshShape.h>
#include <Jolt/Physics/PhysicsSystem.h>
#include <Jolt/RegisterTypes.h>

#include <memory>
#include <string>

namespace strafelab::bench {
namespace {

/// Jolt is tuned for metres.
constexpr float metres = 0.0254F;

/// Further than this from our player, the character is put back on the route.
constexpr float max_stray = 16.0F * metres;

JPH::Vec3 in_metres(glm::vec3 v) {
    return {v.x * metres, v.y * metres, v.z * metres};
}

JPH::ShapeRefC shape_of(const JPH::ShapeSettings& settings) {
    const JPH::ShapeSettings::ShapeResult result = settings.Create();
    if (result.HasError()) {
        throw Error("Jolt refuses a shape: " + std::string{result.GetError()});
    }
    return result.Get();
}

/// It has Jolt's usual rounded edges, with which its tests are quickest.
JPH::ShapeRefC box_shape(const Box& box) {
    const JPH::Vec3 half = in_metres(0.5F * (box.max - box.min));
    return shape_of(
        JPH::BoxShapeSettings{half, std::min(JPH::cDefaultConvexRadius, half.ReduceMin())});
}

class JoltWorld {
public:
    JoltWorld(const Scenery& scenery, std::vector<Route> routes) : routes_(std::move(routes)) {
        const auto bodies = static_cast<JPH::uint>(scenery.boxes.size() + scenery.hulls.size() + 1);
        system_.Init(bodies, 0, 16, 16, layers_, all_broad_phase_layers_, all_pairs_);
        for (const Box& box : scenery.boxes) {
            add_body(box_shape(box), 0.5F * (box.min + box.max));
        }
        for (const std::vector<glm::vec3>& corners : scenery.hulls) {
            JPH::Array<JPH::Vec3> points;
            for (const glm::vec3& corner : corners) {
                points.push_back(in_metres(corner - corners.front()));
            }
            add_body(shape_of(JPH::ConvexHullShapeSettings{points}), corners.front());
        }
        if (!scenery.indices.empty()) {
            add_mesh(scenery);
        }
        system_.OptimizeBroadPhase();
    }

    std::size_t follow_routes() {
        std::size_t strays = 0;
        for (const Route& route : routes_) {
            strays += route.strides.empty() ? 0 : follow(route);
        }
        return strays;
    }

private:
    void add_body(const JPH::ShapeRefC& shape, glm::vec3 position) {
        system_.GetBodyInterface().CreateAndAddBody(
            {shape, in_metres(position), JPH::Quat::sIdentity(), JPH::EMotionType::Static, 0},
            JPH::EActivation::DontActivate);
    }

    void add_mesh(const Scenery& scenery) {
        JPH::VertexList points;
        for (const glm::vec3& point : scenery.points) {
            points.emplace_back(point.x * metres, point.y * metres, point.z * metres);
        }
        JPH::IndexedTriangleList triangles;
        for (std::size_t i = 0; i < scenery.indices.size(); i += 3) {
            triangles.emplace_back(scenery.indices[i], scenery.indices[i + 1],
                                   scenery.indices[i + 2], 0);
        }
        add_body(shape_of(JPH::MeshShapeSettings{points, triangles}), glm::vec3{0.0F});
    }

    /// On the ground the character gets our horizontal velocity, and finds the height for itself.
    /// In the air or in water it gets our whole velocity.
    std::size_t follow(const Route& route) {
        const JPH::Vec3 up = JPH::Vec3::sAxisZ();
        const JPH::Vec3 gravity = -route.gravity * metres * up;
        JPH::CharacterVirtualSettings settings;
        settings.mShape = box_shape(route.box);
        settings.mUp = up;
        settings.mSupportingVolume = JPH::Plane{up, -1e10F};
        JPH::CharacterVirtual::ExtendedUpdateSettings steps;
        steps.mWalkStairsStepUp = route.step_height * metres * up;
        steps.mStickToFloorStepDown = -steps.mWalkStairsStepUp;
        JPH::CharacterVirtual character{&settings, in_metres(route.strides.front().from),
                                        JPH::Quat::sIdentity(), &system_};

        std::size_t strays = 0;
        for (const Route::Stride& stride : route.strides) {
            if (!character.GetPosition().IsClose(in_metres(stride.from), max_stray * max_stray)) {
                character.SetPosition(in_metres(stride.from));
                ++strays;
            }
            JPH::Vec3 velocity = in_metres(stride.way) / route.dt;
            if (stride.is_walking) {
                velocity.SetZ(gravity.GetZ() * route.dt);
            }
            character.SetLinearVelocity(velocity);
            character.ExtendedUpdate(route.dt, gravity, steps, {}, {}, {}, {}, allocator_);
        }
        return strays;
    }

    std::vector<Route> routes_;
    JPH::BroadPhaseLayerInterfaceTable layers_{1, 1};
    JPH::ObjectVsBroadPhaseLayerFilter all_broad_phase_layers_;
    JPH::ObjectLayerPairFilter all_pairs_;
    JPH::PhysicsSystem system_;
    JPH::TempAllocatorImpl allocator_{1U << 20U};
};

}  // namespace

Rival jolt_rival(const Scenery& scenery, const std::vector<Route>& routes) {
    if (JPH::Factory::sInstance == nullptr) {
        JPH::RegisterDefaultAllocator();
        JPH::Factory::sInstance = new JPH::Factory;
        JPH::RegisterTypes();
    }
    return
        [world = std::make_shared<JoltWorld>(scenery, routes)] { return world->follow_routes(); };
}

}  // namespace strafelab::bench
