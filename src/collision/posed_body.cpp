#include "collision/posed_body.hpp"

#include "base/box.hpp"
#include "collision/brush.hpp"
#include "collision/trace.hpp"

#include <glm/matrix.hpp>

#include <algorithm>
#include <cassert>
#include <utility>

namespace strafelab {
namespace {

using detail::BrushSet;

/// The bounds of a shape that may be anywhere. Their squared length is still finite.
constexpr Box everywhere{glm::vec3{-1e18F}, glm::vec3{1e18F}};

/// The brush that was packed, without its bevels.
Brush unpacked(const PackedBrush& packed, std::size_t faces) {
    detail::BrushShape shape{.bounds = {packed.min.xyz(), packed.max.xyz()}};
    for (const std::size_t side : {0U, 1U, 2U, 4U, 5U, 6U}) {
        shape.slick.push_back(packed.surface(side).slick);
    }
    for (std::size_t i = 0; i < faces; ++i) {
        const std::size_t plane = PackedBrush::first_slanted + i;
        shape.planes.emplace_back(packed.normal(plane),
                                  packed.slanted[i / 4].distance.floats()[i % 4]);
        shape.slick.push_back(packed.surface(plane).slick);
    }
    shape.faces = shape.planes.size();
    return detail::BrushShape::wrap(std::move(shape));
}

/// The smallest box that encloses this one after a rotation.
Box enclosing(const Box& box, const glm::mat3& rotation) {
    const glm::vec3 middle = rotation * centre(box);
    const glm::mat3 sizes{glm::abs(rotation[0]), glm::abs(rotation[1]), glm::abs(rotation[2])};
    return grown({middle, middle}, sizes * (0.5F * extent(box)));
}

/// A box around a point, as the body sees it.
Box local_box(const Transform& transform, const Box& box) {
    return transform.is_turned ? enclosing(box, glm::transpose(transform.rotation)) : box;
}

Box space_of(const Path& path, float gap) {
    // A little more covers the rounding of a pose.
    const Float4 margin{gap + 1.0F / 16.0F};
    return {(lesser(path.from, path.to) + path.box_min - margin).xyz(),
            (greater(path.from, path.to) + path.box_max + margin).xyz()};
}

/// The corridor of a path, as the body sees it.
Corridor local_corridor(const Transform& transform, const Path& path) {
    const Box box = local_box(transform, {path.box_min.xyz(), path.box_max.xyz()});
    // A quarter of a unit covers the rounding of a pose.
    return {{Float4{transform.to_local(path.from.xyz())}, Float4{transform.to_local(path.to.xyz())},
             Float4{box.min}, Float4{box.max}},
            0.25F};
}

/// `choose(mesh, block, lanes)` may take triangles out of `lanes`.
using TriangleChoice = Callback<std::uint32_t, std::uint32_t, LaneBits&>;

/// Each triangle is moved only when it is needed, so a mesh of any size moves at no cost.
void sweep_triangles(const PosedBody& body, TriangleQuery& query, TriangleChoice choose) {
    const Transform& transform = body.transform;
    const Corridor corridor = local_corridor(transform, query.path());
    const bool is_turned = transform.is_turned && transform.rotation != glm::mat3{1.0F};
    const auto turn = [&rotation = transform.rotation](const Vec3x4& v) {
        return spread(Float4{rotation[0]}) * v.x + spread(Float4{rotation[1]}) * v.y +
               spread(Float4{rotation[2]}) * v.z;
    };
    const Vec3x4 pivot = spread(Float4{transform.pivot});
    body.brushes().meshes().for_each_in(corridor, [&](TriangleBlock block, const MeshLabel& label,
                                                      std::uint32_t mesh, std::uint32_t index) {
        LaneBits lanes = all_lanes;
        choose(mesh, index, lanes);
        for (Vec3x4& corner : block.corners) {
            corner = (is_turned ? pivot + turn(corner - pivot) : corner) +
                     spread(Float4{transform.offset});
        }
        block.normal = is_turned ? turn(block.normal) : block.normal;
        query.meet(block, {label.surface, body.id, std::uint64_t{body.id} << 32U | label.rank},
                   unnamed_block, lanes);
    });
}

/// Whether the middle of a box, at the start of `place`, is inside a solid piece of the body.
bool is_around(const PosedBody& body, const SolidPiece& solid, const Path& place) {
    const Float4 middle = place.from + (place.box_min + place.box_max) * Float4{0.5F};
    return body.brushes().meshes().encloses(solid, body.transform.to_local(middle.xyz()));
}

/// Whether any of that box is in the piece. The path must have no length.
bool is_in_piece(const PosedBody& body, const SolidPiece& solid, const Path& place) {
    const auto search = [&](TriangleQuery& query) {
        sweep_triangles(body, query, [&](std::uint32_t mesh, std::uint32_t block, LaneBits& lanes) {
            lanes = body.brushes().meshes().lanes_of(solid, mesh, block);
        });
    };
    return is_around(body, solid, place) || is_in_triangles(place, search);
}

/// Visits each solid piece of a body whose bounds touch a box, at the start of `place`.
void for_each_solid_at(const PosedBody& body, const Path& place,
                       Callback<const SolidPiece&> visit) {
    if (const detail::MeshSet& meshes = body.brushes().meshes(); meshes.has_solids()) {
        meshes.for_each_solid_in(local_corridor(body.transform, place), visit);
    }
}

Hit sweep_locally(const PosedBody& body, const Sweep& sweep) {
    assert(body.shape->is_swept_locally);
    const Transform& transform = body.transform;
    const Sweep local{transform.to_local(sweep.from), transform.to_local(sweep.to),
                      local_box(transform, sweep.box), sweep.blockers, sweep.margin};
    Hit hit = body.shape->foreign != nullptr ? body.shape->foreign->sweep(local)
                                             : body.brushes().sweep_brushes(local);
    hit.end = hit.fraction < 1.0F ? sweep.from + hit.fraction * (sweep.to - sweep.from) : sweep.to;
    hit.normal = transform.rotation * hit.normal;
    return hit;
}

/// A search, as `trace` takes one, over the brushes of the static world and the bodies. It leaves
/// out the stand-ins of each set for which `uses_hull(set)` holds.
template <class UsesHull>
auto brush_search(const BrushSet* still, BodySearch bodies, BrushPlacer& placer,
                  UsesHull uses_hull) {
    return [=, &placer](const Path& path, float gap, auto visit) {
        std::uint32_t first_rank = 0;
        bool skips_stand_ins = false;
        const auto filter = [&](const PackedBrush& brush) {
            if (!skips_stand_ins || brush.kind != BrushKind::stand_in) {
                visit(brush);
            }
        };
        const auto begin_set = [&](const BrushSet& set) {
            skips_stand_ins = uses_hull(set);
            const auto count = static_cast<std::uint32_t>(set.brushes().size());
            return std::exchange(first_rank, first_rank + count);
        };
        if (still != nullptr) {
            begin_set(*still);
            (*still)(path, gap, Callback<const PackedBrush&>{filter});
        }
        const Box space = space_of(path, gap);
        bodies(space, [&](const PosedBody& body) {
            if (!body.shape->is_swept_locally) {
                placer.for_each_brush(body, space, begin_set(body.brushes()), filter);
            }
        });
    };
}

/// `sweep_bodies` without the meshes.
Hit sweep_solids(const BrushSet* still, BodySearch bodies, const Sweep& sweep,
                 BrushPlacer& placer) {
    const auto hull_of = [&sweep](const BrushSet& set) {
        return set.hull_for(sweep.box, sweep.margin);
    };
    const auto search = brush_search(still, bodies, placer,
                                     [&](const BrushSet& set) { return hull_of(set).has_value(); });
    const Path path = path_of(sweep);
    Hit best = with_rules(sweep.margin, [&](auto rules) {
        return trace<rules(), true>(path, mask_of(sweep.blockers), search);
    });
    if (const auto hull = still != nullptr ? hull_of(*still) : std::nullopt) {
        keep_earlier(best, still->sweep_hulls(sweep, *hull, glm::vec3{0.0F}));
    }
    bodies(space_of(path, 1.0F), [&](const PosedBody& body) {
        Hit hit;
        if (body.shape->is_swept_locally) {
            hit = sweep_locally(body, sweep);
        } else if (const auto hull = hull_of(body.brushes()); hull && !body.transform.is_turned) {
            hit = body.brushes().sweep_hulls(sweep, *hull, body.transform.offset);
        }
        hit.body = hit.fraction < 1.0F ? body.id : 0;
        keep_earlier(best, hit);
    });
    return best;
}

}  // namespace

detail::BodyShape::BodyShape(const World& world, const std::optional<glm::vec3>& pivot)
    : shape(world), bounds(BrushSet::of(world).meshes().bounds()) {
    const BrushSet& set = BrushSet::of(world);
    if (!set.hulls().empty() && set.hulls().front().is_world) {
        bounds = everywhere;  // All outside a compiled map is solid.
        is_swept_locally = true;
        return;
    }
    for (const Hulls& model : set.hulls()) {
        bounds = united(bounds, model.bounds);
    }
    for (const PackedBrush& brush : set.brushes()) {
        bounds = united(bounds, {brush.min.xyz(), brush.max.xyz()});
        std::size_t blocks = brush.slanted.size();
        if (pivot) {
            turnable.emplace_back(unpacked(brush, set.slanted_faces(brush)), *pivot);
            blocks = std::max(blocks, turnable.back().blocks());
        }
        is_swept_locally = is_swept_locally || blocks > BrushPlacer::max_blocks;
    }
}

detail::BodyShape::BodyShape(const Collider& collider)
    : bounds(everywhere), foreign(&collider), is_swept_locally(true) {}

Box Transform::to_world(const Box& box) const {
    // An eighth of a unit covers the rounding of a turn.
    return is_turned ? grown(moved(enclosing(moved(box, -pivot), rotation), pivot + offset),
                             glm::vec3{0.125F})
                     : moved(box, offset);
}

glm::vec3 Transform::to_local(glm::vec3 point) const {
    return is_turned ? pivot + glm::transpose(rotation) * (point - offset - pivot) : point - offset;
}

bool PosedBody::touches(const Box& box) const {
    return present && overlap(box, bounds());
}

void BrushPlacer::place(const PosedBody& body, const PackedBrush& built) {
    const Transform& transform = body.transform;
    const std::span<PlaneBlock> room = planes_.span();
    built_ = &built;
    transform_ = transform;
    placed_ = built;
    if (transform.is_turned) {
        assert(built.rank < body.shape->turnable.size());
        // A hull cannot turn, so its stand-in is traced, and a facet's planes lose their order.
        placed_.kind = BrushKind::plain;
        body.shape->turnable[built.rank].place(placed_, room, transform.rotation,
                                               transform.pivot + transform.offset);
        return;
    }
    assert(built.slanted.size() <= room.size());
    const Float4 offset{transform.offset};
    placed_.min = built.min + offset;
    placed_.max = built.max + offset;
    for (std::size_t i = 0; i < built.slanted.size(); ++i) {
        room[i] = built.slanted[i];
        room[i].distance = room[i].distance + dot(room[i].normal, spread(offset));
    }
    placed_.slanted = room.first(built.slanted.size());
}

void BrushPlacer::for_each_brush(const PosedBody& body, const Box& box, std::uint32_t first_rank,
                                 Callback<const PackedBrush&> visit) {
    assert(body.present && !body.shape->is_swept_locally);
    const Transform& transform = body.transform;
    if (body.shape->is_any_box) {
        assert(!transform.is_turned);
        PackedBrush brush = body.brushes().brushes().front();
        brush.min = Float4{body.own_box.min + transform.offset};
        brush.max = Float4{body.own_box.max + transform.offset};
        brush.body = body.id;
        brush.rank = first_rank;
        visit(brush);
        return;
    }
    Box local = moved(box, -transform.offset);
    if (transform.is_turned) {
        local = Transform{{}, true, glm::transpose(transform.rotation), transform.pivot}.to_world(
            local);
    }
    body.brushes().for_each_in(Float4{local.min}, Float4{local.max}, [&](const PackedBrush& built) {
        if (built_ != &built || transform_ != transform) {
            place(body, built);
        }
        placed_.body = body.id;
        placed_.rank = first_rank + built.rank;
        visit(placed_);
    });
}

Hit sweep_bodies(const BrushSet* still, BodySearch bodies, const Sweep& sweep,
                 BrushPlacer& placer) {
    const Path path = path_of(sweep);
    bool has_bodies = false;
    bool has_meshes = still != nullptr && !still->meshes().empty();
    bool has_solids = false;
    bodies(space_of(path, 1.0F), [&](const PosedBody& body) {
        has_bodies = true;
        has_meshes = has_meshes || !body.brushes().meshes().empty();
        has_solids = has_solids || body.brushes().meshes().has_solids();
    });
    if (!has_bodies) {
        return still != nullptr ? still->sweep(sweep) : Hit{.end = sweep.to};
    }
    if (!has_meshes) {
        return sweep_solids(still, bodies, sweep, placer);
    }
    if (still != nullptr && still->is_inside_mesh(sweep)) {
        return all_solid_hit(path, sweep.margin);
    }

    // A solid piece of a body is like a brush: a box that starts in it can leave by any side.
    const Path start{path.from, path.from, path.box_min, path.box_max};
    bool starts_in_piece = false;
    const auto search_body = [&](const PosedBody& body, TriangleQuery& query) {
        sweep_triangles(body, query, [&](std::uint32_t mesh, std::uint32_t block, LaneBits& lanes) {
            if (starts_in_piece) {
                for_each_solid_at(body, start, [&](const SolidPiece& solid) {
                    const LaneBits own = body.brushes().meshes().lanes_of(solid, mesh, block);
                    lanes &= own != 0 && is_in_piece(body, solid, start) ? ~own : all_lanes;
                });
            }
        });
    };
    const auto trace_surfaces = [&] {
        return trace_with_triangles(
            sweep, [&](const Sweep& part) { return sweep_solids(still, bodies, part, placer); },
            [&](TriangleQuery& query) {
                if (still != nullptr) {
                    still->meshes().search(query);
                }
                bodies(space_of(query.path(), 0.0F),
                       [&](const PosedBody& body) { search_body(body, query); });
            });
    };
    Hit hit = trace_surfaces();
    if (!has_solids || hit.all_solid) {
        return hit;
    }
    bool stays_in_piece = false;
    bodies(space_of(start, 0.0F), [&](const PosedBody& body) {
        for_each_solid_at(body, start, [&](const SolidPiece& solid) {
            if (hit.starts_solid ? is_in_piece(body, solid, start)
                                 : is_around(body, solid, start)) {
                starts_in_piece = true;
                stays_in_piece =
                    stays_in_piece ||
                    is_in_piece(body, solid, {path.to, path.to, path.box_min, path.box_max});
            }
        });
    });
    if (stays_in_piece) {
        return all_solid_hit(path, sweep.margin);
    }
    if (starts_in_piece) {
        hit = trace_surfaces();
        hit.starts_solid = true;
    }
    return hit;
}

Contents contents_of_bodies(const BrushSet* still, BodySearch bodies, glm::vec3 point,
                            Margin margin, BrushPlacer& placer) {
    const auto uses_hull = [margin](const BrushSet& set) { return set.traces_hulls(margin); };
    Contents found = contents_at(point, margin, brush_search(still, bodies, placer, uses_hull));
    if (still != nullptr && uses_hull(*still)) {
        found = still->with_hull_contents(found, point);
    }
    bodies({point, point}, [&](const PosedBody& body) {
        if (const detail::BodyShape& shape = *body.shape; shape.is_swept_locally) {
            const Collider& collider = shape.foreign != nullptr ? *shape.foreign : shape.shape;
            found = heavier(found, collider.contents(body.transform.to_local(point), margin));
        }
    });
    return found;
}

}  // namespace strafelab
