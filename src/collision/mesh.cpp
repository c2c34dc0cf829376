#include "collision/mesh.hpp"

#include "base/box.hpp"
#include "base/hash.hpp"
#include "collision/brush.hpp"

#include <strafelab/error.hpp>

#include <glm/geometric.hpp>

#include <algorithm>
#include <cassert>
#include <string>

namespace strafelab {
namespace {

using Corners = std::array<glm::vec3, 3>;

Corners corners_at(std::span<const glm::vec3> points, std::span<const std::uint32_t> indices,
                   std::size_t triangle) {
    assert(3 * triangle + 2 < indices.size());
    return {points[indices[3 * triangle]], points[indices[3 * triangle + 1]],
            points[indices[3 * triangle + 2]]};
}

Box bounds_of_corners(const Corners& c) {
    return {glm::min(glm::min(c[0], c[1]), c[2]), glm::max(glm::max(c[0], c[1]), c[2])};
}

/// The normal, scaled to twice the area. In floats, a sliver's could point anywhere.
glm::dvec3 area_normal(const Corners& c) {
    return glm::cross(glm::dvec3{c[1]} - glm::dvec3{c[0]}, glm::dvec3{c[2]} - glm::dvec3{c[0]});
}

void check_triangles(std::span<const glm::vec3> points, std::span<const std::uint32_t> indices) {
    if (indices.size() % 3 != 0 ||
        indices.size() / 3 > std::numeric_limits<std::uint32_t>::max() / 4) {
        throw Error("a mesh needs three indices for each triangle, and at most a billion "
                    "triangles, but has " +
                    std::to_string(indices.size()) + " indices");
    }
    for (const std::uint32_t index : indices) {
        if (index >= points.size()) {
            throw Error("a mesh has the index " + std::to_string(index) + ", but only " +
                        std::to_string(points.size()) + " points");
        }
        if (!all_of_xyz(abs(Float4{points[index]}) <= Float4{static_cast<float>(world_limit)})) {
            throw Error("point " + std::to_string(index) +
                        " of a mesh must be a number within 131072 units of the origin");
        }
    }
}

detail::MeshShape shape_of(std::span<const glm::vec3> points,
                           std::span<const std::uint32_t> indices) {
    check_triangles(points, indices);
    std::vector<BoxTree::Item> items;
    items.reserve(indices.size() / 3);
    for (std::uint32_t triangle = 0; triangle < indices.size() / 3; ++triangle) {
        const Corners corners = corners_at(points, indices, triangle);
        if (const glm::dvec3 area = area_normal(corners); glm::dot(area, area) > 1e-24) {
            items.push_back({centre(bounds_of_corners(corners)), triangle});
        }
    }
    BoxTree::arrange(items);

    std::vector<TriangleBlock> blocks;
    std::vector<Box> boxes((items.size() + 3) / 4, no_box());
    blocks.reserve(boxes.size());
    Hasher hasher;
    for (Box& box : boxes) {
        std::array<std::array<glm::vec3, 4>, 4> parts{};
        for (std::size_t lane = 0; lane < 4; ++lane) {
            const BoxTree::Item& item = items[std::min(4 * blocks.size() + lane, items.size() - 1)];
            const Corners corners = corners_at(points, indices, item.index);
            for (std::size_t i = 0; i < 3; ++i) {
                parts[i][lane] = corners[i];
                hasher.add(std::bit_cast<std::uint64_t>(std::array{corners[i].x, corners[i].y}));
                hasher.add(corners[i].z);
            }
            const glm::dvec3 area = area_normal(corners);
            parts[3][lane] = area / glm::length(area);
            box = united(box, bounds_of_corners(corners));
        }
        blocks.push_back(
            {{gather(parts[0]), gather(parts[1]), gather(parts[2])}, gather(parts[3])});
    }

    Pieces found = pieces_of(points, indices);
    std::vector<std::array<std::uint32_t, 4>> lane_pieces;
    if (std::ranges::any_of(found.pieces, &Piece::may_be_solid)) {
        constexpr std::uint32_t none = detail::MeshShape::no_piece;
        lane_pieces.assign(blocks.size(), {none, none, none, none});
        for (std::size_t i = 0; i < items.size(); ++i) {
            lane_pieces[i / 4][i % 4] = found.of_triangle[items[i].index];
        }
    }
    // A piece that is only a line is no part of the world.
    std::vector<std::uint8_t> has_area(found.pieces.size());
    for (const BoxTree::Item& item : items) {
        has_area[found.of_triangle[item.index]] = 1;
    }
    for (std::size_t piece = 0; piece < has_area.size(); ++piece) {
        found.pieces[piece] = has_area[piece] != 0 ? found.pieces[piece] : Piece{no_box()};
    }
    return {std::move(blocks), BoxTree{boxes}, hasher.value(), std::move(found.pieces),
            std::move(lane_pieces)};
}

Corridor corridor_at(glm::vec3 point) {
    return {{Float4{point}, Float4{point}, {}, {}}, 0.0F};
}

/// Whether a thing is of a size to be furniture in a room, or the inner face of its thick walls. A
/// floor may reach from wall to wall.
bool could_furnish(const Box& thing, const Box& room) {
    const bool is_within = glm::all(glm::lessThan(room.min, thing.min)) &&
                           glm::all(glm::lessThan(thing.max, room.max));
    return is_within || (glm::all(glm::lessThanEqual(extent(thing), extent(room) + 1.0F)) &&
                         glm::any(glm::lessThanEqual(2.0F * extent(thing), extent(room))));
}

/// A closed piece that is the whole world, and is wider than this both ways, is played in.
constexpr float min_arena_width = 256.0F;

}  // namespace

Mesh::Mesh(std::span<const glm::vec3> points, std::span<const std::uint32_t> indices)
    : shape_(std::make_shared<const detail::MeshShape>(shape_of(points, indices))) {}

Mesh Mesh::with_surface(const Surface& surface) const {
    check_surface(surface);
    Mesh mesh = *this;
    mesh.surface_ = surface;
    return mesh;
}

Mesh Mesh::with_body(std::uint32_t body) const {
    Mesh mesh = *this;
    mesh.body_ = body;
    return mesh;
}

detail::MeshSet::MeshSet(const std::vector<Mesh>& meshes, std::span<const Box> brushes,
                         std::span<const glm::vec3> starts) {
    std::vector<BoxTree::Item> items;
    for (std::uint32_t index = 0; index < meshes.size(); ++index) {
        if (const MeshShape& shape = *meshes[index].shape_; !shape.blocks.empty()) {
            items.push_back({centre(shape.tree.bounds()), index});
        }
    }
    BoxTree::arrange(items);

    std::vector<Box> boxes;
    Hasher hasher;
    for (const BoxTree::Item& item : items) {
        const Mesh& mesh = meshes[item.index];
        members_.push_back({mesh.shape_, {mesh.surface_, mesh.body_, item.index}});
        boxes.push_back(mesh.shape_->tree.bounds());
        has_ladder_ = has_ladder_ || mesh.surface_.ladder;
        hasher.add(mesh.shape_->hash);
        hasher.add(item.index);
        hasher.add(mesh.body_);
        hasher.add(mesh.surface_.slick);
        hasher.add(mesh.surface_.ladder);
        hasher.add(mesh.surface_.friction);
    }
    tree_ = BoxTree{boxes};
    hash_ = hasher.value();
    find_solids(brushes, starts);
}

void detail::MeshSet::set_solids(std::span<const SolidPiece> solids) {
    std::vector<BoxTree::Item> items;
    for (std::uint32_t index = 0; index < solids.size(); ++index) {
        items.push_back({centre(bounds_of(solids[index])), index});
    }
    BoxTree::arrange(items);
    std::vector<Box> boxes;
    solids_.clear();
    for (const BoxTree::Item& item : items) {
        solids_.push_back(solids[item.index]);
        boxes.push_back(bounds_of(solids_.back()));
    }
    solid_tree_ = BoxTree{boxes};
}

void detail::MeshSet::find_solids(std::span<const Box> brushes, std::span<const glm::vec3> starts) {
    std::vector<SolidPiece> solids;
    for (std::uint32_t mesh = 0; mesh < members_.size(); ++mesh) {
        const std::vector<Piece>& pieces = members_[mesh].shape->pieces;
        for (std::uint32_t piece = 0; piece < pieces.size(); ++piece) {
            if (pieces[piece].may_be_solid) {
                solids.push_back({mesh, piece});
            }
        }
    }
    if (solids.empty()) {
        return;
    }
    set_solids(solids);

    // A piece with furniture in it is a room.
    std::vector<std::uint8_t> is_room(solids_.size());
    Box world = no_box();
    const auto place_thing = [&](const Box& thing) {
        if (is_empty(thing)) {
            return;
        }
        world = united(world, thing);
        solid_tree_.for_each_in(corridor_at(centre(thing)), [&](std::uint32_t index) {
            const SolidPiece& solid = solids_[index];
            if (is_room[index] == 0 && could_furnish(thing, bounds_of(solid)) &&
                encloses(solid, centre(thing))) {
                is_room[index] = 1;
            }
        });
    };
    std::ranges::for_each(brushes, place_thing);
    for (const Member& member : members_) {
        std::ranges::for_each(member.shape->pieces, place_thing, &Piece::bounds);
    }
    for (const glm::vec3& start : starts) {
        solid_tree_.for_each_in(corridor_at(start), [&](std::uint32_t index) {
            solids_[index].is_arena = solids_[index].is_arena || encloses(solids_[index], start);
        });
    }

    solids.clear();
    for (std::size_t index = 0; index < solids_.size(); ++index) {
        SolidPiece solid = solids_[index];
        const glm::vec3 size = extent(bounds_of(solid));
        solid.is_arena =
            solid.is_arena || (std::min(size.x, size.y) > min_arena_width &&
                               glm::all(glm::lessThanEqual(extent(world), size + 1.0F)));
        if (is_room[index] == 0) {
            solids.push_back(solid);
        }
    }
    set_solids(solids);
}

LaneBits detail::MeshSet::lanes_of(const SolidPiece& solid, std::uint32_t mesh,
                                   std::uint32_t block) const {
    if (mesh != solid.mesh) {
        return 0;
    }
    LaneBits lanes = 0;
    bool belongs = false;
    for (std::size_t lane = 0; lane < 4; ++lane) {
        const std::uint32_t piece = members_[mesh].shape->lane_pieces[block][lane];
        belongs = piece == MeshShape::no_piece ? belongs : piece == solid.piece;
        lanes |= belongs ? 1U << lane : 0U;
    }
    return lanes;
}

bool detail::MeshSet::encloses(const SolidPiece& solid, glm::vec3 point) const {
    const Box& bounds = bounds_of(solid);
    if (!overlap(bounds, {point, point})) {
        return false;
    }
    // From inside, a ray leaves the piece once more than it enters it.
    const MeshShape& shape = *members_[solid.mesh].shape;
    assert(shape.lane_pieces.size() == shape.blocks.size());
    const Path ray{Float4{point}, Float4{glm::vec3{point.x, point.y, bounds.max.z}}, {}, {}};
    bool is_inside = false;
    shape.tree.for_each_in({ray, 0.0F}, [&](std::uint32_t block) {
        for (std::size_t lane = 0; lane < 4; ++lane) {
            const auto corner = [&](std::size_t i) {
                const Vec3x4& all = shape.blocks[block].corners[i];
                return glm::vec3{all.x.floats()[lane], all.y.floats()[lane], all.z.floats()[lane]};
            };
            if (shape.lane_pieces[block][lane] == solid.piece &&
                is_above({corner(0), corner(1), corner(2)}, point)) {
                is_inside = !is_inside;
            }
        }
    });
    return is_inside;
}

bool detail::MeshSet::is_solid_when_still(glm::vec3 point) const {
    bool is_solid = false;
    for_each_solid_in(corridor_at(point), [&](const SolidPiece& solid) {
        is_solid = is_solid || (!solid.is_arena && encloses(solid, point));
    });
    return is_solid;
}

void detail::MeshSet::search(TriangleQuery& query) const {
    for_each_in(query.corridor(),
                [&query](const TriangleBlock& block, const MeshLabel& label, std::uint32_t /*mesh*/,
                         std::uint32_t /*index*/) { query.meet(block, label); });
}

void detail::MeshSet::list(CachedTriangles& near, const Corridor& corridor) const {
    CachedTriangles::Branch* const branches = near.branches.data();
    std::uint32_t count = 0;
    tree_.for_each_in(corridor, [&](std::uint32_t mesh) {
        if (count++ < CachedTriangles::max_branches) {
            branches[count - 1] = {mesh, members_[mesh].shape->tree.root()};
        }
    });
    near.count = count;
    near.meshes = this;
    if (count > CachedTriangles::max_branches) {
        return;
    }

    // While there is room, each branch is replaced by its children that touch the corridor.
    for (bool descends = true; descends;) {
        descends = false;
        for (std::uint32_t i = count; i-- > 0;) {
            const auto [mesh, branch] = branches[i];
            if (branch.height == 0 || count + 3 > CachedTriangles::max_branches) {
                continue;
            }
            branches[i] = branches[--count];
            LaneBits lanes = corridor.touches(members_[mesh].shape->tree.children_of(branch));
            for (; lanes != 0; lanes &= lanes - 1) {
                branches[count++] = {mesh, branch.child(std::countr_zero(lanes))};
                descends = true;
            }
        }
    }
    for (std::uint32_t first = 0; first < count; first += 4) {
        ScratchList<Box, 4> boxes;
        for (std::uint32_t i = first; i < count && !boxes.full(); ++i) {
            boxes.add(members_[branches[i].mesh].shape->tree.bounds_of(branches[i].branch));
        }
        near.bounds.data()[first / 4] = box4_of(boxes);
    }
    near.count = count;
    near.meshes = count == 0 ? nullptr : this;
}

void detail::MeshSet::search(CachedTriangles& near, TriangleQuery& query) const {
    assert(near.meshes == this);
    if (near.count > CachedTriangles::max_branches) {
        search(query);
        return;
    }
    const auto id_of = [](std::uint32_t mesh, std::uint32_t block) {
        return BlockId{mesh + 1} << 32U | BlockId{4} * block;
    };
    const bool is_ray = query.is_ray();
    const BlockId likely = is_ray ? unnamed_block : near.last_hit;
    if (likely != unnamed_block) {
        const Member& member = members_[(likely >> 32U) - 1];
        query.meet(member.shape->blocks[static_cast<std::uint32_t>(likely) / 4], member.label,
                   likely);
    }
    std::uint32_t touched = 0;
    for (std::uint32_t first = 0; first < near.count; first += 4) {
        touched |= query.corridor().touches(near.bounds.data()[first / 4]) << first;
    }
    for (; touched != 0; touched &= touched - 1) {
        const CachedTriangles::Branch& place = near.branches.data()[std::countr_zero(touched)];
        const Member& member = members_[place.mesh];
        const MeshShape& shape = *member.shape;
        shape.tree.for_each_under(place.branch, query.corridor(), [&](std::uint32_t index) {
            const BlockId id = id_of(place.mesh, index);
            if (id != likely && query.meet(shape.blocks[index], member.label, id) && !is_ray) {
                near.last_hit = id;
            }
        });
    }
}

bool detail::MeshSet::has_ladder(const CachedTriangles& near) const {
    return has_ladder_ &&
           (near.count > CachedTriangles::max_branches ||
            std::ranges::any_of(near.branches.span().first(near.count),
                                [this](const CachedTriangles::Branch& branch) {
                                    return members_[branch.mesh].label.surface.ladder;
                                }));
}

}  // namespace strafelab
