#pragma once

#include <btBulletCollisionCommon.h>

#include <deque>
#include <optional>

namespace example {

/// Stands in for your game: a Bullet world, in metres with y up, that knows nothing of strafelab.
/// It has a floor at y = 0, five steps of 0.25 that rise from x = 5 to a landing that ends at
/// x = 15, and a wall whose face is at z = 10. A trigger volume lies across z = -5. Around x = 200
/// is a mesh of hills, 100 across and up to 13 degrees steep.
class Scenery {
public:
    static constexpr int hills_index = 1;

    Scenery();

    [[nodiscard]] btCollisionWorld& world() { return world_; }

private:
    btCollisionObject& add_box(const btVector3& low, const btVector3& high);
    void add_hills();

    std::deque<btBoxShape> shapes_;
    btTriangleMesh triangles_;
    std::optional<btBvhTriangleMeshShape> hills_;
    std::deque<btCollisionObject> objects_;
    btDefaultCollisionConfiguration configuration_;
    btCollisionDispatcher dispatcher_{&configuration_};
    btDbvtBroadphase broadphase_;
    btCollisionWorld world_{&dispatcher_, &broadphase_, &configuration_};
};

}  // namespace example
