#pragma once

#include "render/lab_style.hpp"
#include "render/light_atlas.hpp"

#include <array>
#include <compare>

namespace strafelab {

enum class Lighting : std::uint8_t { lightmap, vertices, sun };

/// All that must be set before a surface is drawn.
struct DrawState {
    LabMaterial lab_material = LabMaterial::none;
    std::uint32_t material = 0;  ///< An index into the material set, if there is no lab material.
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

struct LevelMesh {
    std::vector<Vertex> vertices;
    std::vector<std::uint32_t> indices;
    std::vector<Batch> batches;
};

/// A side for which the set has no material gets one of the lab's, as the sky and zones always do.
[[nodiscard]] LevelMesh level_mesh_of(const Level& level, const MaterialSet& material_set,
                                      const LightAtlas& atlas);

}  // namespace strafelab
