// Half-Life's `func_pushable`: a crate of the size of its brushes' bounds.

#include "game/entities/classes.hpp"

#include <algorithm>

namespace strafelab {
namespace {

/// The game's `Dynamics` move it, so as an entity it has nothing to do.
struct Pushable final : Behaviour {};

}  // namespace

void add_pushable(LevelBuilder& builder, const EntityKeys& keys) {
    if (builder.purpose() == Purpose::stand_still) {
        add_static(builder, keys, Role::obstacle);
        return;
    }
    Shape shape = builder.shape(keys, Role::obstacle);
    const Box box = shape.bounds;
    if (is_empty(box) || glm::any(glm::lessThan(extent(box), glm::vec3{1.0F}))) {
        keys.warn("a func_pushable must be at least 1 unit each way, so this one stands still");
        builder.merge(std::move(shape));
        return;
    }
    Entity& entity = builder.add(keys, Pushable{});
    entity.motion.kind = Motion::Kind::crate;
    builder.give_body({.polygons = std::move(shape.polygons)}, Accent::mover);
    builder.level().crates.push_back(
        {entity.body, box, std::clamp(keys.nonzero("speed", 100.0F), 0.0F, 10000.0F)});
}

}  // namespace strafelab
