#include "scenery.hpp"

#include <cmath>

namespace example {

Scenery::Scenery() {
    // In pieces, because Bullet's sweeps are out by millimetres on shapes much larger than this.
    constexpr float size = 5.0F;
    for (int column = -10; column < 10; ++column) {
        const float x = size * static_cast<float>(column);
        for (int row = -5; row < 2; ++row) {
            const float z = size * static_cast<float>(row);
            add_box({x, -1, z}, {x + size, 0, z + size});
        }
        add_box({x, 0, 10}, {x + size, 4, 11});
    }
    for (int step = 0; step < 5; ++step) {
        const auto below = static_cast<float>(step);
        add_box({5.0F + 0.5F * below, 0, -2}, {15, 0.25F * (below + 1.0F), 2});
    }
    add_box({-4, 0, -6}, {4, 3, -4}).setCollisionFlags(btCollisionObject::CF_NO_CONTACT_RESPONSE);
    add_hills();
}

void Scenery::add_hills() {
    const auto point = [](int column, int row) {
        const auto x = static_cast<float>(column);
        const auto z = static_cast<float>(row);
        return btVector3{x, 0.77F * std::sin(0.3F * x) * std::sin(0.3F * z), z};
    };
    for (int x = -50; x < 50; ++x) {
        for (int z = -50; z < 50; ++z) {
            triangles_.addTriangle(point(x, z), point(x, z + 1), point(x + 1, z));
            triangles_.addTriangle(point(x + 1, z), point(x, z + 1), point(x + 1, z + 1));
        }
    }
    btCollisionObject& object = objects_.emplace_back();
    object.setCollisionShape(&hills_.emplace(&triangles_, true));
    object.getWorldTransform().setOrigin({200, 0, 0});
    object.setUserIndex(hills_index);
    world_.addCollisionObject(&object);
}

btCollisionObject& Scenery::add_box(const btVector3& low, const btVector3& high) {
    btBoxShape& shape = shapes_.emplace_back((high - low) / 2.0F);
    shape.setMargin(0.0F);  // A margin would round the edges of the steps.
    btCollisionObject& object = objects_.emplace_back();
    object.setCollisionShape(&shape);
    object.getWorldTransform().setOrigin((low + high) / 2.0F);
    world_.addCollisionObject(&object);
    return object;
}

}  // namespace example
