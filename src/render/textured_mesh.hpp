#pragma once

#include "level/level.hpp"
#include "render/light_atlas.hpp"
#include "render/vertex.hpp"

#include <array>
#include <compare>

namespace strafelab {

enum class Lighting : std::uint8_t { lightmap, vertices, sun };

/// All that must be set before a surface is drawn.
struct DrawState {
    std::uint32_t material = 0;
    BodyId body = 0;
    Lighting lighting = Lighting::vertices;
    std::size_t page = 0;
    std::array<std::uint8_t, 4> accent{};  ///< A colour, and how much of it shows.
    float opacity = 1.0F;
    bool adds = false;
    bool is_liquid = false;

    // NOLINTNEXTLINE(*-use-nullptr, *-implicit-bool-conversion): in what the compiler writes.
    auto operator<=>(const DrawState&) const = default;
};

/// Triangles of one draw state that lie close together.
struct Batch {
    DrawState draw_state;
    Box bounds;
    std::size_t first = 0;  ///< The offset of its first index.
    std::size_t count = 0;
};

struct TexturedMesh {
    std::vector<Vertex> vertices;
    std::vector<std::uint32_t> indices;
    std::vector<Batch> batches;
};

/// Whether a side is drawn with the map's own material. The sky, zones, and liquids and panes that
/// have no image are drawn in the lab's style.
[[nodiscard]] bool is_textured(const Side& side, const MaterialSet& material_set);

[[nodiscard]] TexturedMesh textured_mesh_of(const Level& level, const MaterialSet& material_set,
                                            const LightAtlas& atlas);

}  // namespace strafelab
