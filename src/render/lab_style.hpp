#pragma once

// The lab's style, in which colour shows how a surface behaves: floors are pale, slopes that are
// too steep to stand on are violet, and walls are blue or the mapper's paint.

#include "level/level.hpp"
#include "render/vertex.hpp"

namespace strafelab {

/// The built-in materials. Each takes its colour from its vertices.
enum class LabMaterial : std::uint8_t {
    none,   ///< The surface has one of the map's materials.
    solid,  ///< Casts shadows.
    moving_solid,
    sky,
    liquid,
    glass,
    hidden,  ///< Clip brushes and triggers.
};

[[nodiscard]] LabMaterial lab_material_of(const Level& level, const Side& side);

void add_lab_triangles(Triangles& triangles, const Level& level, const Side& side);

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
