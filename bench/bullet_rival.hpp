#pragma once

#include "formats/map/file.hpp"
#include "run/workload.hpp"

#include <BulletCollision/CollisionDispatch/btGhostObject.h>
#include <BulletDynamics/Character/btKinematicCharacterController.h>
#include <btBulletCollisionCommon.h>

#include <memory>
#include <vector>

namespace strafelab::bench {

/// Bullet's character controller on the same map, with the same box, in the metres that Bullet is
/// tuned for. Each tick it is steered along the level displacement that our movement made.
class BulletRival {
public:
    BulletRival(const MapFile& map, const std::vector<Workload>& workloads);

    /// Plays every run once, its broadphase update included.
    void play();

private:
    struct Route {
        btVector3 start;
        float dt = 0.0F;
        std::vector<btVector3> strides;
    };

    void add_brushes(const MapFile& map);

    std::vector<std::unique_ptr<btCollisionShape>> shapes_;
    std::vector<std::unique_ptr<btCollisionObject>> objects_;
    btBoxShape box_;
    btPairCachingGhostObject ghost_;
    btGhostPairCallback ghost_pairs_;
    btDefaultCollisionConfiguration configuration_;
    btCollisionDispatcher dispatcher_{&configuration_};
    btDbvtBroadphase broadphase_;
    btCollisionWorld world_{&dispatcher_, &broadphase_, &configuration_};
    btKinematicCharacterController controller_;
    std::vector<Route> routes_;
};

}  // namespace strafelab::bench
