#pragma once

// Builds brushes from what compiled maps store. The work is counted against the budget of the lump
// `budget`.

#include "collision/brush.hpp"
#include "formats/bsp/lumps.hpp"
#include "formats/common/surface_bits.hpp"

namespace strafelab {

struct StoredSide {
    glm::vec4 plane{0.0F};
    std::uint32_t flags = 0;  ///< Of `face_bits`.
};

struct StoredBrush {
    std::vector<StoredSide> sides;  ///< Includes its bevel planes.
    Contents contents = Contents::solid;
    bool ladder = false;
    glm::vec3 current{0.0F};
};

/// Adds a brush with those planes and no others, or a warning if they do not bound one.
void add_stored(MapModel& model, const StoredBrush& brush, const Record& record,
                const Lump& budget);

/// The brushes that the leaves under each node list, in Quake II and Source.
class BrushTree {
public:
    /// A leaf's range in `leaf_brushes` stands at byte `range_at`.
    BrushTree(const Lump& nodes, const Lump& leaves, std::size_t range_at, const Lump& leaf_brushes,
              const Lump& brushes);

    /// Each once, in the order of their numbers.
    [[nodiscard]] std::vector<Record> brushes_of(Record model) const;

private:
    Lump node_records_;
    Lump leaves_;
    std::size_t range_at_;
    Lump leaf_brushes_;
    Lump brushes_;
    std::vector<HullNode> nodes_;
};

/// The polyhedron behind all the planes. Repeated planes are allowed, and produce no facet.
[[nodiscard]] Polyhedron cut_out(std::span<const Plane> planes, const Lump& budget);

/// A brush for the polyhedron, with bevel planes added.
[[nodiscard]] Brush bevelled(const Polyhedron& solid, Contents contents, const SurfaceFlags& marks,
                             const Lump& budget);
/// None if the planes enclose nothing.
[[nodiscard]] std::optional<Brush> bevelled(std::span<const Plane> planes, Contents contents,
                                            const SurfaceFlags& marks, const Lump& budget);

/// A thin brush behind a triangle that runs anticlockwise. None if it has no area.
[[nodiscard]] std::optional<Brush> triangle_brush(const std::array<glm::vec3, 3>& corners);

/// How much of a file's work budget a brush uses.
[[nodiscard]] constexpr std::uint64_t brush_cost(std::size_t planes) {
    return 256 + 32 * planes;
}

}  // namespace strafelab
