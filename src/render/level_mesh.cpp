#include "render/level_mesh.hpp"

#include "base/box.hpp"

#include <algorithm>
#include <bit>

namespace strafelab {
namespace {

DrawState draw_state_of(const Level& level, const Side& side, const Material& material,
                        const LightAtlas& atlas) {
    const Polygon& polygon = side.polygon;
    DrawState draw_state{.material = polygon.texture,
                         .body = side.body,
                         .opacity = material.sets_opacity ? 1.0F : polygon.opacity,
                         .adds = polygon.adds,
                         .is_liquid = polygon.kind >= SurfaceKind::water};
    if (const std::optional<std::size_t> page = atlas.page_of(polygon); page && material.is_lit) {
        draw_state.lighting = Lighting::lightmap;
        draw_state.page = *page;
    } else if (!level.render_data.is_lit && material.is_lit && !draw_state.is_liquid) {
        draw_state.lighting = Lighting::sun;
    }
    if (const std::optional<Colour> accent = accent_colour(level, side)) {
        // Floors and ladders are large, so a strong tint on them would hide the level's look.
        const bool is_large = side.accent >= Accent::conveyor && side.accent <= Accent::slick;
        draw_state.accent = {accent->r, accent->g, accent->b,
                             is_large ? std::uint8_t{36} : std::uint8_t{100}};
    }
    const bool is_pane =
        polygon.kind == SurfaceKind::glass && material.alpha != Material::Alpha::holes;
    if (draw_state.opacity == 1.0F && !draw_state.adds && material.blend == opaque_blend &&
        (polygon.kind == SurfaceKind::water || (is_pane && !level.render_data.is_lit))) {
        draw_state.opacity = is_pane ? 0.5F : 0.75F;
    }
    return draw_state;
}

class Batcher {
public:
    Batcher(const MaterialSet& material_set, const LightAtlas& atlas)
        : material_set_(material_set), atlas_(atlas) {}

    /// Small batches can be culled and sorted well, but each costs a call.
    void add(const DrawState& draw_state, std::span<const Polygon*> polygons) {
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
            add(draw_state, polygons.first(half));
            add(draw_state, polygons.subspan(half));
            return;
        }
        const std::size_t first = mesh.indices.size();
        known_.clear();
        for (const Polygon* polygon : polygons) {
            add_polygon(draw_state, *polygon);
        }
        mesh.batches.push_back({draw_state, bounds, first, mesh.indices.size() - first});
    }

    /// These stay in one batch and in order, so that of two faces in one plane the same one always
    /// shows.
    void add_in_lab_style(const DrawState& draw_state, const Level& level,
                          std::span<const Side* const> sides) {
        const std::size_t first_vertex = mesh.vertices.size();
        for (const Side* side : sides) {
            add_lab_triangles(mesh.vertices, level, *side);
        }
        Batch batch{draw_state, no_box(), mesh.indices.size(), mesh.vertices.size() - first_vertex};
        for (std::size_t index = first_vertex; index < mesh.vertices.size(); ++index) {
            const glm::vec3 position = mesh.vertices[index].position;
            batch.bounds = united(batch.bounds, {position, position});
            mesh.indices.push_back(static_cast<std::uint32_t>(index));
        }
        mesh.batches.push_back(batch);
    }

    LevelMesh mesh;

private:
    void add_polygon(const DrawState& draw_state, const Polygon& polygon) {
        const Material& material = material_set_.materials[draw_state.material];
        const glm::vec2 scale =
            material.drift.scale / (polygon.uv_in_texels ? material.size : glm::vec2{1.0F});
        std::vector<std::uint32_t> fan;
        for (const Corner& corner : polygon.corners) {
            Vertex vertex{.position = corner.position,
                          .uv = corner.uv * scale,
                          .colour = {material.is_lit ? corner.light : Light{128}, 255}};
            if (draw_state.lighting == Lighting::lightmap) {
                vertex.light_place =
                    atlas_.place_of(polygon.lightmap.value_or(0), corner.light_place);
            } else if (draw_state.lighting == Lighting::sun) {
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

    const MaterialSet& material_set_;
    const LightAtlas& atlas_;
    std::map<Bits, std::uint32_t> known_;
};

bool is_textured(const Side& side, const MaterialSet& material_set) {
    const SurfaceKind kind = side.polygon.kind;
    if (side.polygon.texture >= material_set.materials.size() || kind == SurfaceKind::none ||
        kind == SurfaceKind::sky || kind >= SurfaceKind::clip) {
        return false;
    }
    const Material& material = material_set.materials[side.polygon.texture];
    return !material.is_lab && (kind == SurfaceKind::solid || material.image || material.is_unseen);
}

}  // namespace

LevelMesh level_mesh_of(const Level& level, const MaterialSet& material_set,
                        const LightAtlas& atlas) {
    std::map<DrawState, std::vector<const Polygon*>> textured;
    std::map<DrawState, std::vector<const Side*>> in_lab_style;
    for (const Side& side : level.sides) {
        if (side.polygon.corners.size() < 3) {
            continue;
        }
        if (!is_textured(side, material_set)) {
            in_lab_style[{.lab_material = lab_material_of(level, side), .body = side.body}]
                .push_back(&side);
        } else if (const Material& material = material_set.materials[side.polygon.texture];
                   !material.is_unseen) {
            textured[draw_state_of(level, side, material, atlas)].push_back(&side.polygon);
        }
    }
    Batcher batcher{material_set, atlas};
    for (auto& [draw_state, polygons] : textured) {
        batcher.add(draw_state, polygons);
    }
    for (const auto& [draw_state, sides] : in_lab_style) {
        batcher.add_in_lab_style(draw_state, level, sides);
    }
    return std::move(batcher.mesh);
}

}  // namespace strafelab
