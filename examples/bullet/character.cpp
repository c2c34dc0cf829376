#include "character.hpp"

#include <glm/geometric.hpp>

#include <algorithm>

namespace example {
namespace {

constexpr float metres_per_unit = 1.0F / 32.0F;
constexpr glm::vec3 feet_to_origin{0.0F, 0.0F, 24.0F};

/// The gap kept from surfaces, in units. Bullet's sweeps are good to about a millimetre.
constexpr float skin = 0.125F;

btVector3 to_bullet(glm::vec3 v) {
    return btVector3{v.x, v.z, -v.y} * metres_per_unit;
}

glm::vec3 from_bullet(const btVector3& v) {
    return glm::vec3{v.x(), -v.z(), v.y()} / metres_per_unit;
}

/// Bullet's normals wobble by a degree or so, which would steer a player into the wall that they
/// slide along. The faces of a box lie along its own axes, which are exact.
btVector3 face_normal(const btCollisionObject& object, const btVector3& reported) {
    if (object.getCollisionShape()->getShapeType() != BOX_SHAPE_PROXYTYPE) {
        return reported;
    }
    const btMatrix3x3& basis = object.getWorldTransform().getBasis();
    const btVector3 axis = basis.getColumn((basis.transpose() * reported).closestAxis());
    return axis.dot(reported) < 0.0F ? -axis : axis;
}

/// The nearest hit on a surface that the box is moving into.
struct Approach : btCollisionWorld::ClosestConvexResultCallback {
    using ClosestConvexResultCallback::ClosestConvexResultCallback;

    btScalar addSingleResult(btCollisionWorld::LocalConvexResult& result, bool in_world) override {
        result.m_hitNormalLocal =
            face_normal(*result.m_hitCollisionObject, result.m_hitNormalLocal);
        return result.m_hitNormalLocal.dot(m_convexToWorld - m_convexFromWorld) < 0.0F
                   ? ClosestConvexResultCallback::addSingleResult(result, in_world)
                   : m_closestHitFraction;
    }
};

struct Overlap : btCollisionWorld::ContactResultCallback {
    btScalar addSingleResult(btManifoldPoint& point, const btCollisionObjectWrapper* /*a*/,
                             int /*part*/, int /*index*/, const btCollisionObjectWrapper* /*b*/,
                             int /*part*/, int /*index*/) override {
        found = found || point.getDistance() < 0.0F;
        return 0.0F;
    }

    bool found = false;
};

class BulletCollider final : public strafelab::Collider {
public:
    explicit BulletCollider(btCollisionWorld& world) : world_(world) {}

    [[nodiscard]] strafelab::Hit sweep(const strafelab::Sweep& sweep) const override {
        const glm::vec3 middle = (sweep.box.min + sweep.box.max) / 2.0F;
        btBoxShape box{to_bullet(glm::max(sweep.box.max - middle, skin)).absolute()};
        box.setMargin(0.0F);
        const btTransform from{btMatrix3x3::getIdentity(), to_bullet(sweep.from + middle)};
        const btTransform to{btMatrix3x3::getIdentity(), to_bullet(sweep.to + middle)};

        strafelab::Hit hit{.end = sweep.to};
        hit.starts_solid = overlaps(box, from);
        hit.all_solid = hit.starts_solid && overlaps(box, to);
        if (hit.all_solid || from.getOrigin() == to.getOrigin()) {
            return hit;
        }

        Approach approach{from.getOrigin(), to.getOrigin()};
        world_.convexSweepTest(&box, from, to, approach);
        if (approach.hasHit()) {
            const glm::vec3 way = sweep.to - sweep.from;
            hit.normal = glm::normalize(from_bullet(approach.m_hitNormalWorld));
            hit.fraction =
                std::max(0.0F, approach.m_closestHitFraction + skin / glm::dot(way, hit.normal));
            hit.end = sweep.from + hit.fraction * way;
        }
        return hit;
    }

    /// This world has no water.
    [[nodiscard]] strafelab::Contents contents(glm::vec3 /*point*/,
                                               strafelab::Margin /*margin*/) const override {
        return strafelab::Contents::empty;
    }

private:
    [[nodiscard]] bool overlaps(btBoxShape& box, const btTransform& place) const {
        btCollisionObject probe;
        probe.setCollisionShape(&box);
        probe.setWorldTransform(place);
        Overlap overlap;
        world_.contactTest(&probe, overlap);
        return overlap.found;
    }

    btCollisionWorld& world_;
};

}  // namespace

Character::Character(btCollisionWorld& world, const btVector3& feet, float width, float height)
    : world_(world), player_{.origin = from_bullet(feet) + feet_to_origin} {
    settings_.body.width = width / metres_per_unit;
    settings_.body.height = height / metres_per_unit;
}

strafelab::Events Character::tick(const strafelab::Command& command) {
    return strafelab::step(player_, command, settings_, BulletCollider{world_});
}

btVector3 Character::feet() const {
    return to_bullet(player_.origin - feet_to_origin);
}

btVector3 Character::velocity() const {
    return to_bullet(player_.velocity);
}

}  // namespace example
