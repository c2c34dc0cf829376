#include "character.hpp"

#include "triangle.hpp"

#include <glm/geometric.hpp>

#include <algorithm>

namespace example {
namespace {

constexpr float metres_per_unit = 0.0254F;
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

/// Trigger volumes are those that have no contact response.
const btCollisionObject* solid_of(const btBroadphaseProxy* proxy) {
    const auto* object = static_cast<const btCollisionObject*>(proxy->m_clientObject);
    return object->hasContactResponse() ? object : nullptr;
}

/// Bullet answers for all but meshes and height fields.
bool is_left_to_bullet(const btBroadphaseProxy* proxy) {
    return solid_of(proxy) != nullptr && !solid_of(proxy)->getCollisionShape()->isConcave();
}

std::uint32_t body_of(const btCollisionObject& object) {
    return static_cast<std::uint32_t>(std::max(0, object.getUserIndex()));
}

/// Hands on the triangles that are within some bounds.
struct Terrain : btBroadphaseAabbCallback, btTriangleCallback {
    Terrain(TriangleSweep& into, const btVector3& from, const btVector3& to)
        : sweep(into), low(from), high(to) {}

    bool process(const btBroadphaseProxy* proxy) override {
        object = solid_of(proxy);
        if (object != nullptr && object->getCollisionShape()->isConcave()) {
            btVector3 own_low;
            btVector3 own_high;
            btTransformAabb(low, high, 0.0F, object->getWorldTransform().inverse(), own_low,
                            own_high);
            static_cast<const btConcaveShape*>(object->getCollisionShape())
                ->processAllTriangles(this, own_low, own_high);
        }
        return true;
    }

    void processTriangle(btVector3* corners, int /*part*/, int /*index*/) override {
        const btTransform& place = object->getWorldTransform();
        sweep.add({from_bullet(place(corners[0])), from_bullet(place(corners[1])),
                   from_bullet(place(corners[2]))},
                  body_of(*object));
    }

    TriangleSweep& sweep;
    btVector3 low;
    btVector3 high;
    const btCollisionObject* object = nullptr;
};

/// The nearest hit on a surface that the box is moving into.
struct Approach : btCollisionWorld::ClosestConvexResultCallback {
    using ClosestConvexResultCallback::ClosestConvexResultCallback;

    bool needsCollision(btBroadphaseProxy* proxy) const override {
        return is_left_to_bullet(proxy);
    }

    btScalar addSingleResult(btCollisionWorld::LocalConvexResult& result, bool in_world) override {
        result.m_hitNormalLocal =
            face_normal(*result.m_hitCollisionObject, result.m_hitNormalLocal);
        return result.m_hitNormalLocal.dot(m_convexToWorld - m_convexFromWorld) < 0.0F
                   ? ClosestConvexResultCallback::addSingleResult(result, in_world)
                   : m_closestHitFraction;
    }
};

struct Overlap : btCollisionWorld::ContactResultCallback {
    bool needsCollision(btBroadphaseProxy* proxy) const override {
        return is_left_to_bullet(proxy);
    }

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

        strafelab::Hit hit = sweep_terrain(sweep, box, from, to);
        const bool starts_in_shape = overlaps(box, from);
        hit.starts_solid = hit.starts_solid || starts_in_shape;
        hit.all_solid = hit.all_solid || (starts_in_shape && overlaps(box, to));
        if (hit.all_solid || from.getOrigin() == to.getOrigin()) {
            return {.end = sweep.to, .starts_solid = hit.starts_solid, .all_solid = hit.all_solid};
        }

        const glm::vec3 way = sweep.to - sweep.from;
        Approach approach{from.getOrigin(), to.getOrigin()};
        world_.convexSweepTest(&box, from, to, approach);
        if (approach.hasHit()) {
            const glm::vec3 normal = glm::normalize(from_bullet(approach.m_hitNormalWorld));
            const float fraction =
                std::max(0.0F, approach.m_closestHitFraction + skin / glm::dot(way, normal));
            if (fraction < hit.fraction) {
                hit.fraction = fraction;
                hit.normal = normal;
                hit.body = body_of(*approach.m_hitCollisionObject);
            }
        }
        hit.end = sweep.from + hit.fraction * way;
        return hit;
    }

    /// This world has no water.
    [[nodiscard]] strafelab::Contents contents(glm::vec3 /*point*/,
                                               strafelab::Margin /*margin*/) const override {
        return strafelab::Contents::empty;
    }

private:
    [[nodiscard]] strafelab::Hit sweep_terrain(const strafelab::Sweep& sweep, const btBoxShape& box,
                                               const btTransform& from,
                                               const btTransform& to) const {
        btVector3 low = from.getOrigin();
        btVector3 high = low;
        low.setMin(to.getOrigin());
        high.setMax(to.getOrigin());
        const btVector3 reach = box.getHalfExtentsWithMargin() + btVector3{0.01F, 0.01F, 0.01F};
        TriangleSweep triangles{sweep, skin};
        Terrain terrain{triangles, low - reach, high + reach};
        world_.getBroadphase()->aabbTest(low - reach, high + reach, terrain);
        return triangles.hit();
    }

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
