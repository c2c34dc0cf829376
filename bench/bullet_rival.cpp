#include "bullet_rival.hpp"

#include "base/box.hpp"
#include "base/maths.hpp"
#include "collision/brush.hpp"
#include "formats/map/file.hpp"
#include "formats/map/materials.hpp"

namespace strafelab::bench {
namespace {

constexpr float metres = 1.0F / 32.0F;

btVector3 in_metres(glm::vec3 v) {
    return {v.x * metres, v.y * metres, v.z * metres};
}

Polyhedron solid_of(const MapBrush& brush) {
    std::vector<Plane> planes;
    for (const MapFace& face : brush.faces) {
        if (const std::optional<Plane> plane =
                plane_through(face.points[0], face.points[1], face.points[2])) {
            planes.push_back(*plane);
        }
    }
    return intersect(planes);
}

/// Around `middle`. A box gets Bullet's own quick shape for one.
std::unique_ptr<btCollisionShape> shape_of(const Polyhedron& solid, glm::vec3& middle) {
    const Brush brush = make_brush(solid, Contents::solid);
    middle = centre(bounds_of(brush));
    if (detail::BrushShape::of(brush).planes.empty()) {
        return std::make_unique<btBoxShape>(in_metres(extent(bounds_of(brush)) / 2.0F));
    }
    auto hull = std::make_unique<btConvexHullShape>();
    for (const Facet& facet : solid.facets) {
        for (const glm::dvec3& corner : facet.corners) {
            hull->addPoint(in_metres(glm::vec3{corner} - middle));
        }
    }
    hull->optimizeConvexHull();
    hull->setMargin(0.001F);
    return hull;
}

}  // namespace

BulletRival::BulletRival(const MapFile& map, const std::vector<Workload>& workloads)
    : box_(in_metres(extent(player_box({}, false)) / 2.0F)),
      controller_(&ghost_, &box_, Settings{}.ground.step_height * metres, {0, 0, 1}) {
    broadphase_.getOverlappingPairCache()->setInternalGhostPairCallback(&ghost_pairs_);
    add_brushes(map);
    ghost_.setCollisionShape(&box_);
    ghost_.setCollisionFlags(btCollisionObject::CF_CHARACTER_OBJECT);
    controller_.setGravity(in_metres(-Settings{}.air.gravity * upward));
    world_.addCollisionObject(&ghost_, btBroadphaseProxy::CharacterFilter,
                              btBroadphaseProxy::StaticFilter);

    for (const Workload& workload : workloads) {
        for (const Workload::Stretch& stretch : workload.stretches) {
            Player player = stretch.start;
            Route& route =
                routes_.emplace_back(Route{in_metres(player.origin + centre(player_box({}, false))),
                                           tick_length(stretch.settings),
                                           {}});
            for (const Command& command : stretch.commands) {
                const glm::vec3 before = player.origin;
                step(player, command, stretch.settings, workload.world);
                route.strides.push_back(in_metres(horizontal(player.origin - before)));
            }
        }
    }
}

void BulletRival::add_brushes(const MapFile& map) {
    const Dialect dialect = dialect_of(map);
    for (const MapBrush& brush : map.entities.front().brushes) {
        const Polyhedron solid = solid_of(brush);
        if (solid.facets.empty() || contents_of(brush.faces, dialect) < Contents::clip) {
            continue;
        }
        glm::vec3 middle{0.0F};
        btCollisionObject& object = *objects_.emplace_back(std::make_unique<btCollisionObject>());
        object.setCollisionShape(shapes_.emplace_back(shape_of(solid, middle)).get());
        object.getWorldTransform().setOrigin(in_metres(middle));
        world_.addCollisionObject(&object, btBroadphaseProxy::StaticFilter,
                                  btBroadphaseProxy::CharacterFilter);
    }
    broadphase_.optimize();
}

void BulletRival::play() {
    for (const Route& route : routes_) {
        controller_.reset(&world_);
        controller_.warp(route.start);
        for (const btVector3& stride : route.strides) {
            world_.updateSingleAabb(&ghost_);
            world_.computeOverlappingPairs();
            controller_.setWalkDirection(stride);
            controller_.updateAction(&world_, route.dt);
        }
    }
}

}  // namespace strafelab::bench
