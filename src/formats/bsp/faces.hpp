#pragma once

// The faces and lightmaps that Quake, Half-Life and Quake II share, and Source in part.

#include "formats/bsp/lumps.hpp"

#include <bitset>

namespace strafelab {

/// Texture axes. A point's coordinate is its dot product with an axis, plus that axis's fourth
/// number.
using PlaceAxes = std::array<glm::vec4, 2>;

/// In doubles and then rounded, as compilers do when they size a lightmap.
[[nodiscard]] glm::vec2 place_on(const PlaceAxes& axes, glm::vec3 point);

/// Refuses one that is too large.
[[nodiscard]] glm::ivec2 lightmap_size(glm::vec2 size, const Record& face);

/// The lumps through which a face's edges give its corners.
struct EdgeLumps {
    Lump vertices;
    Lump edges;
    Lump uses;

    /// Clockwise, as they are stored.
    [[nodiscard]] std::vector<Corner> corners(const Record& face, std::int64_t first,
                                              std::int64_t count, glm::vec3 normal,
                                              const PlaceAxes& texture) const;
};

/// A face has a block of light for each of its styles, to be added up.
class LightStyles {
public:
    explicit LightStyles(const std::vector<MapEntity>& entities);

    /// For each block, whether it shines at the start.
    [[nodiscard]] std::vector<bool> blocks(std::string_view styles) const;

private:
    std::bitset<256> off_;
};

/// What a face takes from its texinfo record.
struct Mapping {
    PlaceAxes axes{};
    Polygon polygon;        ///< Without corners.
    bool is_unlit = false;  ///< It never has a lightmap.
};

class FaceReader {
public:
    /// `light` is the lighting lump, with one record for each unit of a face's offset. A sample
    /// takes `stride` records.
    FaceReader(BspFile& file, MapData& map, const EdgeLumps& edges, const Lump& mapping_records,
               std::vector<Mapping> mappings, const Lump& light, std::size_t stride);

    [[nodiscard]] std::vector<Polygon> polygons(const Lump& faces);

private:
    void add_face(std::vector<Polygon>& polygons, Record face);
    void add_light(Polygon& polygon, Record face);

    BspFile& file_;
    RenderData& render_data_;
    EdgeLumps edges_;
    Lump planes_;
    Lump mapping_records_;
    std::vector<Mapping> mappings_;
    Lump light_;
    std::size_t stride_;
    Lump decoupled_;
    LightStyles styles_;
};

}  // namespace strafelab
