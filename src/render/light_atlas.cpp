#include "render/light_atlas.hpp"

#include <algorithm>
#include <cassert>
#include <numeric>

namespace strafelab {

LightAtlas::LightAtlas(const Level& level, const MaterialSet& material_set)
    : slots_(level.render_data.lightmaps.size()) {
    constexpr int page_side = 2048;  // The most that WebGL 2 promises.
    constexpr std::size_t most_pages = 32;
    const auto lightmap = [&](std::size_t index) -> const Lightmap& {
        const auto in_file = material_set.lightmaps.find(index);
        return in_file != material_set.lightmaps.end() ? in_file->second
                                                       : level.render_data.lightmaps[index];
    };

    // Shelf packing, the tallest first.
    std::vector<std::size_t> order(slots_.size());
    std::iota(order.begin(), order.end(), std::size_t{0});
    std::ranges::stable_sort(order, std::greater{},
                             [&](std::size_t index) { return lightmap(index).size.y; });
    glm::ivec2 next{0};
    for (const std::size_t index : order) {
        const auto& [size, samples] = lightmap(index);
        if (samples.empty() || samples.size() != Image::area_of(size)) {
            continue;
        }
        if (!pages_.empty() && next.x + size.x > page_side) {
            next = {0, pages_.back().size.y};
        }
        if (pages_.empty() || (next.y > 0 && next.y + size.y > page_side)) {
            if (pages_.size() == most_pages) {
                break;
            }
            pages_.emplace_back();
            next = {0, 0};
        }
        slots_[index] = {pages_.size() - 1, next, size,
                         material_set.lightmaps.contains(index)
                             ? glm::vec2{size} / glm::vec2{level.render_data.lightmaps[index].size}
                             : glm::vec2{1.0F}};
        pages_.back().size = glm::max(pages_.back().size, next + size);
        next.x += size.x;
    }

    for (Image& page : pages_) {
        page.texels.resize(Image::area_of(page.size));
    }
    for (std::size_t index = 0; index < slots_.size(); ++index) {
        const Slot& slot = slots_[index];
        auto sample = lightmap(index).samples.begin();
        for (int y = 0; y < slot.size.y; ++y) {
            for (int x = 0; x < slot.size.x; ++x) {
                pages_[slot.page].at(slot.corner.x + x, slot.corner.y + y) = {*sample++, 255};
            }
        }
    }
}

std::optional<std::size_t> LightAtlas::page_of(const Polygon& polygon) const {
    if (!polygon.lightmap || *polygon.lightmap >= slots_.size() ||
        slots_[*polygon.lightmap].size.x == 0) {
        return std::nullopt;
    }
    return slots_[*polygon.lightmap].page;
}

glm::vec2 LightAtlas::place_of(std::uint32_t lightmap, glm::vec2 light_place) const {
    assert(lightmap < slots_.size());
    const Slot& slot = slots_[lightmap];
    return (glm::vec2{slot.corner} +
            glm::clamp(light_place * slot.scale, glm::vec2{0.5F}, glm::vec2{slot.size} - 0.5F)) /
           glm::vec2{pages_[slot.page].size};
}

}  // namespace strafelab
