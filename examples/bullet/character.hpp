#pragma once

#include <strafelab/movement.hpp>

#include <btBulletCollisionCommon.h>

namespace example {

/// strafelab's movement in a Bullet world that is in metres, with y up. Yaw 0 faces +x and 90 faces
/// -z. The movement keeps its own units and axes: only questions and answers are converted.
/// An object's user index is its body in the events.
class Character {
public:
    Character(btCollisionWorld& world, const btVector3& feet, float width, float height);

    strafelab::Events tick(const strafelab::Command& command);

    [[nodiscard]] btVector3 feet() const;
    [[nodiscard]] btVector3 velocity() const;
    [[nodiscard]] bool on_ground() const { return player_.on_ground; }

private:
    btCollisionWorld& world_;
    strafelab::Settings settings_;
    strafelab::Player player_;
};

}  // namespace example
