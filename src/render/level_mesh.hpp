#pragma once

#include "formats/textures/material_set.hpp"
#include "level/level.hpp"
#include "render/vertex.hpp"

namespace strafelab {

/// A level's surfaces, sorted by the shader that draws them.
struct LevelTriangles {
    Triangles fixed;  ///< These cast shadows.
    Triangles moving;
    Triangles sky;
    Triangles liquid;
    Triangles glass;
    Triangles hidden;  ///< Clip brushes and triggers.
};

/// Colour shows how a surface behaves: floors are pale, slopes that are too steep to stand on are
/// violet, and walls are blue or the mapper's paint. If a material set is given, the sides that it
/// textures are left out.
[[nodiscard]] LevelTriangles triangles_of(const Level& level,
                                          const MaterialSet* material_set = nullptr);

/// The colour that makes a side stand out, if it should.
[[nodiscard]] std::optional<Colour> accent_colour(const Level& level, const Side& side);

struct LegendRow {
    Colour colour{0};
    std::string_view meaning;
};

/// The legend for the clip view's colours. Slope colours are left out if textures hide them.
[[nodiscard]] std::vector<LegendRow> legend_of(const Level& level, bool is_textured);

/// The colour of the first of these keys, and of the doors that it opens.
[[nodiscard]] Colour key_colour(const Level& level, KeySet keys);

}  // namespace strafelab
