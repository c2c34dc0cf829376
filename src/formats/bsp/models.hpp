#pragma once

// The interface that the reader of each compiled format implements.

#include "formats/bsp/lumps.hpp"

#include <memory>

namespace strafelab {

/// Makes models as they are stored, around their entity's origin.
class BspModels {
public:
    virtual ~BspModels() = default;

    /// The lump of models. The functions below take one of its records.
    [[nodiscard]] virtual const Lump& records() const = 0;
    [[nodiscard]] virtual MapModel solids(Record model) = 0;

    /// Fills the map's textures, and whatever else its polygons share. `lit_file` may be empty, and
    /// must last as long as this does.
    virtual void prepare_render_data(std::string_view lit_file) = 0;
    [[nodiscard]] virtual std::vector<Polygon> polygons(Record model) = 0;
};

// Each fills in the map's counts of faces, textures, brushes and patches. The map has its entities.
[[nodiscard]] std::unique_ptr<BspModels> quake_models(BspFile& file, MapData& map);
[[nodiscard]] std::unique_ptr<BspModels> quake2_models(BspFile& file, MapData& map);
[[nodiscard]] std::unique_ptr<BspModels> quake3_models(BspFile& file, MapData& map);
[[nodiscard]] std::unique_ptr<BspModels> source_models(BspFile& file, MapData& map);

/// How much of a file's work budget a polygon uses.
[[nodiscard]] constexpr std::uint64_t polygon_cost(std::size_t corners) {
    return sizeof(Polygon) + corners * sizeof(Corner);
}

}  // namespace strafelab
