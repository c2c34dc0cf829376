#include "render/skin_mesh.hpp"

#include "base/box.hpp"
#include "render/level_mesh.hpp"

#include <algorithm>
#include <bit>

namespace strafelab {
namespace {

Coat coat_of(const Level& level, const Side& side, const Material& material,
             const LightAtlas& atlas) {
    const Polygon& polygon = side.polygon;
    Coat coat{.material = polygon.texture,
              .body = side.body,
              .opacity = polygon.opacity,
              .adds = polygon.adds,
              .is_liquid = polygon.look >= Look::water};
    if (const std::optional<std::size_t> page = atlas.page_of(polygon); page && material.is_lit) {
        coat.lighting = Lighting::lightmap;
        coat.page = *page;
    } else if (!level.looks.is_lit && material.is_lit && !coat.is_liquid) {
        coat.lighting = Lighting::sun;
    }
    if (const std::optional<Colour> accent = accent_colour(level, side)) {
        // Floors and ladders are large, and would hide the place.
        const bool is_large = side.accent >= Accent::conveyor && side.accent <= Accent::slick;
        coat.accent = {accent->r, accent->g, accent->b,
                       is_large ? std::uint8_t{36} : std::uint8_t{100}};
    }
    const bool is_pane = polygon.look == Look::glass && material.alpha != Material::Alpha::holes;
    if (coat.opacity == 1.0F && !coat.adds && material.blend == opaque_blend &&
        (polygon.look == Look::water || (is_pane && !level.looks.is_lit))) {
        coat.opacity = is_pane ? 0.5F : 0.75F;
    }
    return coat;
}

class Batcher {
public:
    Batcher(const Skin& skin, const LightAtlas& atlas) : skin_(skin), atlas_(atlas) {}

    /// Small batches can be culled and sorted well, but each costs a call.
    void add(const Coat& coat, std::span<const Polygon*> polygons) {
        constexpr float widest = 768.0F;
        constexpr std::size_t fewest = 48;
        Box bounds = no_box();
        for (const Polygon* polygon : polygons) {
            for (const Corner& corner : polygon->corners) {
                bounds = united(bounds, {corner.position, corner.position});
            }
        }
        const glm::vec3 size = extent(bounds);
        const int axis = size.x >= std::max(size.y, size.z) ? 0 : (size.y >= size.z ? 1 : 2);
        if (size[axis] > widest && polygons.size() > fewest) {
            const std::size_t half = polygons.size() / 2;
            std::ranges::stable_sort(polygons, {}, [axis](const Polygon* polygon) {
                return polygon->corners.front().position[axis];
            });
            add(coat, polygons.first(half));
            add(coat, polygons.subspan(half));
            return;
        }
        const std::size_t first = mesh.indices.size();
        known_.clear();
        for (const Polygon* polygon : polygons) {
            add_polygon(coat, *polygon);
        }
        mesh.batches.push_back({coat, bounds, first, mesh.indices.size() - first});
    }

    SkinMesh mesh;

private:
    void add_polygon(const Coat& coat, const Polygon& polygon) {
        const Material& material = skin_.materials[coat.material];
        const glm::vec2 scale =
            material.drift.scale / (polygon.uv_in_texels ? material.size : glm::vec2{1.0F});
        std::vector<std::uint32_t> fan;
        for (const Corner& corner : polygon.corners) {
            Vertex vertex{.position = corner.position,
                          .uv = corner.uv * scale,
                          .colour = {material.is_lit ? corner.light : Light{128}, 255}};
            if (coat.lighting == Lighting::lightmap) {
                vertex.light_place =
                    atlas_.place_of(polygon.lightmap.value_or(0), corner.light_place);
            } else if (coat.lighting == Lighting::sun) {
                vertex.normal = corner.normal;
            }
            fan.push_back(index_of(vertex));
        }
        for (std::size_t last = 2; last < fan.size(); ++last) {
            mesh.indices.insert(mesh.indices.end(), {fan[0], fan[last - 1], fan[last]});
        }
    }

    /// Triangles that share a corner share its vertex, which is then shaded once.
    std::uint32_t index_of(const Vertex& vertex) {
        const auto [entry, is_new] = known_.try_emplace(
            std::bit_cast<Bits>(vertex), static_cast<std::uint32_t>(mesh.vertices.size()));
        if (is_new) {
            mesh.vertices.push_back(vertex);
        }
        return entry->second;
    }

    using Bits = std::array<std::uint32_t, sizeof(Vertex) / 4>;

    const Skin& skin_;
    const LightAtlas& atlas_;
    std::map<Bits, std::uint32_t> known_;
};

}  // namespace

bool is_skinned(const Side& side, const Skin& skin) {
    const Look look = side.polygon.look;
    if (side.polygon.texture >= skin.materials.size() || look == Look::none || look == Look::sky ||
        look >= Look::clip) {
        return false;
    }
    const Material& material = skin.materials[side.polygon.texture];
    return !material.is_lab && (look == Look::solid || material.image || material.is_unseen);
}

SkinMesh skin_mesh_of(const Level& level, const Skin& skin, const LightAtlas& atlas) {
    std::map<Coat, std::vector<const Polygon*>> groups;
    for (const Side& side : level.sides) {
        if (is_skinned(side, skin) && side.polygon.corners.size() > 2) {
            if (const Material& material = skin.materials[side.polygon.texture];
                !material.is_unseen) {
                groups[coat_of(level, side, material, atlas)].push_back(&side.polygon);
            }
        }
    }
    Batcher batcher{skin, atlas};
    for (auto& [coat, polygons] : groups) {
        batcher.add(coat, polygons);
    }
    return std::move(batcher.mesh);
}

}  // namespace strafelab
