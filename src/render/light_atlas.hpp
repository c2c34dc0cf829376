#pragma once

#include "formats/textures/material_set.hpp"
#include "level/level.hpp"

namespace strafelab {

/// A level's lightmaps, packed into a few textures.
class LightAtlas {
public:
    LightAtlas() = default;
    LightAtlas(const Level& level, const MaterialSet& material_set);

    [[nodiscard]] const std::vector<Image>& pages() const { return pages_; }

    /// None if the polygon has no lightmap that can be shown.
    [[nodiscard]] std::optional<std::size_t> page_of(const Polygon& polygon) const;

    /// The texture coordinate on that page, clamped so that no neighbouring lightmap bleeds in.
    [[nodiscard]] glm::vec2 place_of(std::uint32_t lightmap, glm::vec2 light_place) const;

private:
    struct Slot {
        std::size_t page = 0;
        glm::ivec2 corner{0};
        glm::ivec2 size{0};
        glm::vec2 scale{1.0F};  ///< From a corner's `light_place` to samples.
    };

    std::vector<Slot> slots_;
    std::vector<Image> pages_;
};

}  // namespace strafelab
