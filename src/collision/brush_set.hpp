#pragma once

#include "base/box.hpp"
#include "collision/brush_clip.hpp"
#include "collision/grid.hpp"
#include "collision/hull.hpp"
#include "collision/mesh.hpp"

#include <strafelab/world.hpp>

#include <cassert>
#include <vector>

namespace strafelab {

/// What a `World` holds.
class detail::BrushSet {
public:
    BrushSet(const std::vector<Brush>& brushes, std::vector<Hulls> hulls,
             const std::vector<Mesh>& meshes, std::span<const glm::vec3> starts = {});
    BrushSet(const BrushSet&) = delete;
    BrushSet& operator=(const BrushSet&) = delete;

    [[nodiscard]] static const BrushSet& of(const World& world) { return *world.brushes_; }
    /// Null unless the collider is a `World`.
    [[nodiscard]] static const BrushSet* behind(const Collider& collider) {
        return collider.world_brush_set();
    }

    /// The hulls must come from one map, and their stand-in brushes must be among `brushes`. A
    /// static world may have hulls or meshes, but not both. A closed mesh around one of the
    /// `starts` is hollow.
    [[nodiscard]] static World world_of(const std::vector<Brush>& brushes, std::vector<Hulls> hulls,
                                        const std::vector<Mesh>& meshes = {},
                                        std::span<const glm::vec3> starts = {});

    /// A hash that tells worlds apart, and is never 0. Two worlds share one only if they have the
    /// same brushes and no meshes.
    [[nodiscard]] std::uint64_t fingerprint() const { return fingerprint_; }

    [[nodiscard]] std::span<const PackedBrush> brushes() const { return brushes_; }
    [[nodiscard]] const MeshSet& meshes() const { return meshes_; }

    [[nodiscard]] Hit sweep(const Sweep& sweep) const;
    /// Whether the sweep has no length, and its box is inside a solid piece of a mesh. In the world
    /// that stands still, other sweeps meet only the surface.
    [[nodiscard]] bool is_inside_mesh(const Sweep& sweep) const {
        return meshes_.has_solids() && sweep.from == sweep.to &&
               meshes_.is_solid_when_still(sweep.from + centre(sweep.box));
    }
    /// As if there were no meshes.
    [[nodiscard]] Hit sweep_brushes(const Sweep& sweep) const;

    /// How many of a brush's slanted planes are faces. They come first.
    [[nodiscard]] std::size_t slanted_faces(const PackedBrush& brush) const {
        assert(brush.rank < slanted_faces_.size());
        return slanted_faces_[brush.rank];
    }

    /// Calls `visit(brush)` for each brush whose bounds touch the box from `low` to `high`.
    template <class Visit>
    void for_each_in(Float4 low, Float4 high, Visit visit) const {
        // Padded by a few ulps, because the exact tests add the same numbers in another order.
        const Float4 slack = (abs(low) + abs(high) + Float4{512.0F}) * Float4{0x1p-21F};
        grid_.for_each_overlap(low - slack, high + slack,
                               [&](std::uint32_t index) { visit(brushes_[index]); });
    }

    /// A search, as `trace` takes one.
    template <class Visit>
    void operator()(const Path& path, float gap, Visit visit) const {
        for_each_in(lesser(path.from, path.to) + path.box_min - Float4{gap},
                    greater(path.from, path.to) + path.box_max + Float4{gap}, visit);
    }

    [[nodiscard]] bool traces_hulls(Margin margin) const {
        return !hulls_.empty() && rules_of(margin).traces_hulls;
    }

    /// The hull to trace this box through; none if the brushes are traced instead.
    [[nodiscard]] std::optional<std::size_t> hull_for(const Box& box, Margin margin) const {
        return traces_hulls(margin) ? strafelab::hull_for(*hulls_.front().trees, box)
                                    : std::nullopt;
    }

    /// The hulls of each model, with the world's first.
    [[nodiscard]] std::span<const Hulls> hulls() const { return hulls_; }

    /// As `for_each_in`, for the brushes that the world's box hulls do not represent, such as
    /// liquids.
    template <class Visit>
    void for_each_brush_outside_hulls(Float4 low, Float4 high, Visit visit) const {
        outside_hulls_grid_.for_each_overlap(
            low, high, [&](std::uint32_t index) { visit(brushes_[outside_hulls_[index]]); });
    }

    /// Sweeps through hull number `hull` of every model, with the models moved by `offset`.
    [[nodiscard]] Hit sweep_hulls(const Sweep& sweep, std::size_t hull, glm::vec3 offset) const;

    /// What the world's hull has at a point, if that outweighs what was `found` there.
    [[nodiscard]] Contents with_hull_contents(Contents found, glm::vec3 point) const;

private:
    Grid grid_;
    std::uint64_t fingerprint_ = 1;
    std::vector<PlaneBlock> planes_;
    std::vector<PackedBrush> brushes_;
    std::vector<std::uint32_t> slanted_faces_;
    std::vector<Hulls> hulls_;
    std::vector<std::uint32_t> outside_hulls_;
    Grid outside_hulls_grid_{{}};
    MeshSet meshes_;
};

}  // namespace strafelab
