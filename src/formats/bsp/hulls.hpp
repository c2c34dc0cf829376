#pragma once

#include "formats/bsp/lumps.hpp"

namespace strafelab {

/// Reads what Quake and Half-Life collide with: hulls, and brushes for boxes of other sizes.
class HullReader {
public:
    HullReader(BspFile& file, MapData& map);

    [[nodiscard]] MapModel solids(Record model) const;

private:
    void read_nodes(BspFile& file, const Lump& lump, bool are_clip);
    void read_brush_list(const Lump& list);
    [[nodiscard]] std::int32_t link(const Record& from, std::int32_t child, bool is_clip) const;
    [[nodiscard]] Box solid_bounds(const Hulls& hulls) const;

    Lump nodes_;
    Lump clip_nodes_;
    Lump leaves_;
    std::shared_ptr<HullTrees> trees_;  ///< The nodes, and then the clip nodes.
    std::map<std::size_t, std::vector<Solid>> listed_;
};

}  // namespace strafelab
