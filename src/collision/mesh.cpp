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
    return {std::move(blocks), BoxTree{boxes}, hasher.value()};
}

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

detail::MeshSet::MeshSet(const std::vector<Mesh>& meshes) {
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
}

void detail::MeshSet::search(TriangleQuery& query) const {
    for_each_in(query.corridor(), [&query](const TriangleBlock& block, const MeshLabel& label) {
        query.meet(block, label);
    });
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
        return BlockId{mesh + 1} << 32U | 4 * block;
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
