#pragma once

#include "base/box.hpp"
#include "collision/box_tree.hpp"
#include "collision/pieces.hpp"
#include "collision/triangles.hpp"

#include <strafelab/world.hpp>

#include <array>
#include <cassert>
#include <vector>

namespace strafelab {

/// What a `Mesh` holds: 56 bytes for each triangle, and 4 more if a piece may be solid.
struct detail::MeshShape {
    std::vector<TriangleBlock> blocks;  ///< The last is filled by repeating a triangle.
    BoxTree tree;                       ///< Of the blocks.
    std::uint64_t hash = 0;
    std::vector<Piece> pieces;
    /// The piece that each lane of each block is part of, or `no_piece` if the lane is a repeat.
    /// It is empty unless some piece may be solid.
    std::vector<std::array<std::uint32_t, 4>> lane_pieces;

    static constexpr std::uint32_t no_piece = ~0U;
};

/// A closed piece of a mesh whose inside is solid.
struct SolidPiece {
    std::uint32_t mesh = 0;
    std::uint32_t piece = 0;
    /// In a world that stands still it is where the game is played, and so hollow after all.
    bool is_arena = false;
};

/// The branches of the meshes' trees that are near a player.
struct CachedTriangles {
    struct Branch {
        std::uint32_t mesh = 0;
        BoxTree::Branch branch;
    };

    static constexpr std::uint32_t max_branches = 32;

    const detail::MeshSet* meshes = nullptr;  ///< Null if there are none.
    std::uint32_t count = 0;  ///< More than `max_branches` if they are too many to list.
    RawArray<Branch, max_branches> branches;
    RawArray<Box4, max_branches / 4> bounds;  ///< Of the branches.
    /// What a box hit last. It will probably be hit next, which shortens the rest of that search.
    BlockId last_hit = unnamed_block;
    PlaneCache planes;

    /// Forgets all that belongs to one world.
    void clear() {
        meshes = nullptr;
        last_hit = unnamed_block;
        planes.clear();
    }
};

/// The meshes of a `World`.
class detail::MeshSet {
public:
    /// `brushes` are the bounds of the rest of the world. A closed piece that holds one of the
    /// `starts` is an arena.
    MeshSet(const std::vector<Mesh>& meshes, std::span<const Box> brushes,
            std::span<const glm::vec3> starts);

    [[nodiscard]] static Box bounds_of(const Mesh& mesh) {
        return mesh.shape_->blocks.empty() ? no_box() : mesh.shape_->tree.bounds();
    }

    [[nodiscard]] bool empty() const { return members_.empty(); }
    [[nodiscard]] const Box& bounds() const { return tree_.bounds(); }
    [[nodiscard]] std::uint64_t hash() const { return hash_; }

    /// Calls `visit(block, label, mesh, index)` for each block whose bounds touch the corridor.
    template <class Visit>
    void for_each_in(const Corridor& corridor, Visit visit) const {
        tree_.for_each_in(corridor, [&](std::uint32_t mesh) {
            const Member& member = members_[mesh];
            member.shape->tree.for_each_in(corridor, [&](std::uint32_t index) {
                visit(member.shape->blocks[index], member.label, mesh, index);
            });
        });
    }

    [[nodiscard]] bool has_solids() const { return !solids_.empty(); }

    /// Calls `visit(solid)` for each solid piece whose bounds touch the corridor.
    template <class Visit>
    void for_each_solid_in(const Corridor& corridor, Visit visit) const {
        solid_tree_.for_each_in(corridor, [&](std::uint32_t index) { visit(solids_[index]); });
    }

    /// Which triangles of a block belong to the piece, counting those that are only repeats.
    [[nodiscard]] LaneBits lanes_of(const SolidPiece& solid, std::uint32_t mesh,
                                    std::uint32_t block) const;
    [[nodiscard]] bool encloses(const SolidPiece& solid, glm::vec3 point) const;
    /// Whether a point is inside a solid piece, if this is the world that stands still.
    [[nodiscard]] bool is_solid_when_still(glm::vec3 point) const;

    /// A search, as `TriangleQuery` describes.
    void search(TriangleQuery& query) const;

    /// Lists a few branches, which hold every block whose bounds touch the corridor.
    void list(CachedTriangles& near, const Corridor& corridor) const;
    /// The same search, for a path that is within what was listed.
    void search(CachedTriangles& near, TriangleQuery& query) const;
    /// False if none of the cached triangles is a ladder.
    [[nodiscard]] bool has_ladder(const CachedTriangles& near) const;

private:
    struct Member {
        std::shared_ptr<const MeshShape> shape;
        MeshLabel label;
    };

    [[nodiscard]] const Box& bounds_of(const SolidPiece& solid) const {
        return members_[solid.mesh].shape->pieces[solid.piece].bounds;
    }

    void set_solids(std::span<const SolidPiece> solids);
    void find_solids(std::span<const Box> brushes, std::span<const glm::vec3> starts);

    std::vector<Member> members_;  ///< Those that have triangles, in the tree's order.
    BoxTree tree_;
    std::vector<SolidPiece> solids_;
    BoxTree solid_tree_;
    std::uint64_t hash_ = 0;
    bool has_ladder_ = false;
};

}  // namespace strafelab
