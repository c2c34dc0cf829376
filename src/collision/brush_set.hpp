#pragma once

#include "collision/grid.hpp"
#include "collision/packed_brush.hpp"

#include <strafelab/world.hpp>

#include <vector>

namespace strafelab {

/// What a `World` holds.
class detail::BrushSet {
public:
    explicit BrushSet(const std::vector<Brush>& brushes);
    BrushSet(const BrushSet&) = delete;
    BrushSet& operator=(const BrushSet&) = delete;

    [[nodiscard]] static const BrushSet& of(const World& world) { return *world.brushes_; }

    /// Never 0, and the same only for worlds with the same brushes.
    [[nodiscard]] std::uint64_t fingerprint() const { return fingerprint_; }

    [[nodiscard]] std::span<const PackedBrush> brushes() const { return brushes_; }

    /// Calls `visit(brush)` for each brush whose bounds touch the box from `low` to `high`.
    template <class Visit>
    void for_each_in(Float4 low, Float4 high, Visit visit) const {
        // A few last bits more, because the exact tests add the same numbers in another order.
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

private:
    Grid grid_;
    std::uint64_t fingerprint_ = 1;
    std::vector<PlaneBlock> planes_;
    std::vector<PackedBrush> brushes_;
};

}  // namespace strafelab
