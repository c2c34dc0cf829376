#include "capi/handles.hpp"
#include "collision/contents.hpp"
#include "collision/hull.hpp"

#include <glm/common.hpp>

#include <algorithm>
#include <cassert>

namespace strafelab::capi {
namespace {

struct Pieces {
    std::vector<Brush> brushes;
    std::vector<Mesh> meshes;
};

std::vector<glm::vec3> points_of(const strafelab_shape& shape, const Space& space) {
    require(shape.points != nullptr || shape.point_count == 0, "the list of points", "is null");
    std::vector<glm::vec3> points;
    points.reserve(shape.point_count);
    for (const strafelab_vec3& point : std::span{shape.points, shape.point_count}) {
        points.push_back(space.checked_in(&point, "a point"));
    }
    return points;
}

void add_shape(Pieces& pieces, const strafelab_shape& shape, const Space& space) {
    require(shape.kind <= STRAFELAB_MESH, "the kind", "is unknown");
    const std::vector<glm::vec3> points = points_of(shape, space);
    const Surface surface = surface_in(shape.surface, shape.friction);
    const Contents contents = contents_in(shape.contents);
    if (shape.kind == STRAFELAB_MESH) {
        require(contents == Contents::solid, "a mesh", "cannot be a liquid, so it must be solid");
        require(shape.indices != nullptr || shape.index_count == 0, "the list of indices",
                "is null");
        const Mesh mesh{points, {shape.indices, shape.index_count}};
        pieces.meshes.push_back(mesh.with_surface(surface).with_body(shape.body));
        return;
    }
    require(contents != Contents::empty, "the contents", "must be solid or a liquid");
    require(shape.kind == STRAFELAB_HULL || points.size() == 2, "a box", "needs two points");
    const Brush brush =
        shape.kind == STRAFELAB_HULL
            ? Brush::hull(points, contents)
            : Brush::box({glm::min(points[0], points[1]), glm::max(points[0], points[1])},
                         contents);
    pieces.brushes.push_back(brush.with_surface(surface).with_body(shape.body));
}

/// The caller's `sizeof` is the stride.
World world_of(const strafelab_shape* shapes, std::uint32_t count, const Space& space) {
    require(shapes != nullptr || count == 0, "the list of shapes", "is null");
    Pieces pieces;
    for (std::size_t i = 0; i < count; ++i) {
        try {
            const auto* shape = reinterpret_cast<const strafelab_shape*>(
                reinterpret_cast<const char*>(shapes) + i * shapes->size);
            require(given(shape, "it").size == shapes->size, "its size", "is not the first one's");
            require(shape->size % alignof(strafelab_shape) == 0, "its size", "is not its sizeof");
            add_shape(pieces, *shape, space);
        } catch (const Error& error) {
            throw Error("shape " + std::to_string(i) + ": " + error.what());
        }
    }
    return World{pieces.brushes, pieces.meshes};
}

std::vector<Mover>::iterator mover_numbered(strafelab_world* world, std::uint32_t body) {
    std::vector<Mover>& movers = present(world, "the world").movers;
    const auto mover = std::ranges::find(movers, body, &Mover::body);
    if (mover == movers.end()) {
        throw Error("no mover has the body " + std::to_string(body));
    }
    return mover;
}

}  // namespace
}  // namespace strafelab::capi

using namespace strafelab;
using namespace strafelab::capi;

Hit strafelab_world::sweep(const Sweep& sweep) const {
    Hit best = still().sweep(sweep);
    for (const Mover& mover : movers) {
        keep_earlier(best, mover.sweep(sweep));
    }
    return best;
}

Contents strafelab_world::contents(glm::vec3 point, Margin margin) const {
    Contents found = still().contents(point, margin);
    for (const Mover& mover : movers) {
        found = heavier(found, mover.contents(point, margin));
    }
    return found;
}

strafelab_status strafelab_world_create(const strafelab_space* space, const strafelab_shape* shapes,
                                        uint32_t count, strafelab_world** world) {
    return guarded([&] {
        strafelab_world*& place = cleared(world, "the place for the world");
        auto made = std::make_unique<strafelab_world>(space);
        made->shapes = world_of(shapes, count, made->space);
        place = made.release();
    });
}

void strafelab_world_destroy(strafelab_world* world) {
    delete world;
}

strafelab_status strafelab_world_add_mover(strafelab_world* world, uint32_t body,
                                           const strafelab_world* shape,
                                           const strafelab_placement* placement) {
    return guarded([&] {
        std::vector<Mover>& movers = present(world, "the world").movers;
        require(present(shape, "the shape").movers.empty(), "the shape", "has movers of its own");
        if (std::ranges::count(movers, body, &Mover::body) != 0) {
            throw Error("another mover has the body " + std::to_string(body));
        }
        const Placement start = world->space.placement_in(placement);
        const Mover mover = shape->callbacks ? Mover{body, *shape->callbacks, start}
                                             : Mover{body, shape->shapes, start};
        world->movers_callbacks[body] = shape->callbacks;
        movers.push_back(mover);
    });
}

strafelab_status strafelab_world_remove_mover(strafelab_world* world, uint32_t body) {
    return guarded([&] {
        const auto mover = mover_numbered(world, body);
        world->movers.erase(mover);
        world->movers_callbacks.erase(body);
        assert(world->movers_callbacks.size() >= world->movers.size());
    });
}

strafelab_status strafelab_world_move(strafelab_world* world, uint32_t body,
                                      const strafelab_placement* from,
                                      const strafelab_placement* to) {
    return guarded([&] {
        Mover& mover = *mover_numbered(world, body);
        const Placement end = world->space.placement_in(to);
        mover.from = from != nullptr ? world->space.placement_in(from) : mover.to;
        mover.to = end;
    });
}
