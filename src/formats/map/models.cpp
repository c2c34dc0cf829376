#include "formats/map/models.hpp"

#include "base/box.hpp"
#include "base/maths.hpp"
#include "base/text.hpp"
#include "collision/brush.hpp"
#include "collision/contents.hpp"
#include "formats/map/materials.hpp"
#include "formats/map/patch.hpp"

#include <glm/vec4.hpp>

#include <algorithm>

namespace strafelab {
namespace {

/// A point's texture coordinate is its dot product with an axis, plus that axis's fourth number.
using TextureAxes = std::array<glm::vec4, 2>;

float scale_or_one(float scale) {
    return std::abs(scale) < 1e-6F ? 1.0F : scale;
}

/// A classic face's texture is projected along the axis that the face looks along most.
TextureAxes classic_axes(glm::vec3 normal, std::span<const float> n) {
    const glm::vec3 size = glm::abs(normal);
    const bool is_flat = size.z >= size.x && size.z >= size.y;
    const glm::vec3 first = is_flat || size.y > size.x ? glm::vec3{1, 0, 0} : glm::vec3{0, 1, 0};
    const glm::vec3 second = is_flat ? glm::vec3{0, 1, 0} : upward;
    const SinCos turn = sin_cos(n[2]);
    return {glm::vec4{(first * turn.cos + second * turn.sin) / scale_or_one(n[3]), n[0]},
            glm::vec4{(first * turn.sin - second * turn.cos) / scale_or_one(n[4]), n[1]}};
}

TextureAxes axes_of(const TextureLayout& layout, glm::vec3 normal) {
    const std::array<float, 11>& n = layout.numbers;
    if (layout.form == TextureLayout::Form::valve) {
        return {glm::vec4{glm::vec3{n[0], n[1], n[2]} / scale_or_one(n[9]), n[3]},
                glm::vec4{glm::vec3{n[4], n[5], n[6]} / scale_or_one(n[10]), n[7]}};
    }
    if (layout.form == TextureLayout::Form::classic) {
        return classic_axes(normal, n);
    }
    const glm::vec3 across =
        horizontal(normal) == zero_vector ? glm::vec3{0, 1, 0} : unit(glm::cross(upward, normal));
    const glm::vec3 down = glm::cross(across, normal);
    return {glm::vec4{n[0] * across + n[1] * down, n[2]},
            glm::vec4{n[3] * across + n[4] * down, n[5]}};
}

SurfaceFlags marks_of(std::span<const MapFace> all, std::span<const MapFace* const> used,
                      Dialect dialect) {
    SurfaceFlags marks{is_ladder(all, dialect)};
    const auto slick = [dialect](const MapFace* face) { return is_slick(*face, dialect); };
    if (std::any_of(used.begin(), used.end(), slick)) {
        std::transform(used.begin(), used.end(), std::back_inserter(marks.slick), slick);
    }
    return marks;
}

}  // namespace

std::size_t ModelMaker::add(const ParsedEntity& entity) {
    map_.models.emplace_back().solids.reserve(entity.brushes.size());
    if (with_render_data_) {
        map_.render_data.models.emplace_back();
    }
    for (const MapBrush& brush : entity.brushes) {
        add(brush);
    }
    for (const MapPatch& patch : entity.patches) {
        add(patch);
    }
    return map_.models.size() - 1;
}

void ModelMaker::add(const MapBrush& brush) {
    std::vector<const MapFace*> faces;
    const Polyhedron solid = intersect(distinct_planes(brush, faces));
    if (solid.flaw != Polyhedron::Flaw::none) {
        warn(brush.line, solid.flaw == Polyhedron::Flaw::open
                             ? "skipped an open brush: its faces do not enclose it"
                             : "skipped a brush with no volume");
        return;
    }
    const Contents contents = contents_of(brush.faces, map_.dialect);
    const SurfaceFlags marks = marks_of(brush.faces, faces, map_.dialect);
    const Brush made = make_brush(solid, contents, marks);
    if (is_origin(brush.faces, map_.dialect)) {
        map_.models.back().pivot = centre(bounds_of(made));
        return;
    }
    map_.models.back().solids.push_back({made, current_of(brush.faces, map_.dialect)});

    for (const Facet& facet :
         with_render_data_ ? std::span{solid.facets} : std::span<const Facet>{}) {
        map_.render_data.models.back().push_back(polygon_of(facet, *faces[facet.source], contents,
                                                            marks.ladder && !is_liquid(contents)));
    }
}

Polygon ModelMaker::polygon_of(const Facet& facet, const MapFace& face, Contents contents,
                               bool ladder) {
    const TextureAxes axes = axes_of(face.layout, facet.plane.normal);
    Polygon polygon = style_of(face, contents, ladder);
    polygon.uv_in_texels = face.layout.form != TextureLayout::Form::matrix;
    for (const glm::dvec3& corner : facet.corners) {
        const glm::vec4 point{corner, 1.0F};
        polygon.corners.push_back(
            {corner, facet.plane.normal, {glm::dot(axes[0], point), glm::dot(axes[1], point)}});
    }
    return polygon;
}

std::optional<Polygon> ModelMaker::polygon_of(const MapBrush& brush, std::size_t face) {
    constexpr std::size_t most_faces = 64;  // Each call cuts the whole brush out again.
    std::vector<const MapFace*> faces;
    if (brush.faces.size() > most_faces) {
        return std::nullopt;
    }
    for (const Facet& facet : intersect(distinct_planes(brush, faces)).facets) {
        if (faces[facet.source] == &brush.faces[face]) {
            return polygon_of(facet, brush.faces[face], Contents::solid, false);
        }
    }
    return std::nullopt;
}

void ModelMaker::add(const MapPatch& patch) {
    const MapFace face{patch.line, {}, patch.texture, {}, {}, patch.is_faulty};
    warn_of_texture(face);
    const Contents contents = contents_of({&face, 1}, map_.dialect);
    for (std::vector<Corner>& piece : flatten(patch)) {
        const Polyhedron solid = thin_solid(piece);
        if (solid.flaw == Polyhedron::Flaw::none) {
            const std::vector<bool> slick(is_slick(face, map_.dialect) ? piece.size() + 2 : 0,
                                          true);
            map_.models.back().solids.push_back({make_brush(
                solid, is_liquid(contents) ? Contents::empty : contents, {.slick = slick})});
        }
        // A patch has no inside, so it is seen from both sides.
        for (int side = 0; with_render_data_ && side < 2; ++side) {
            Polygon& polygon =
                map_.render_data.models.back().emplace_back(style_of(face, contents, false));
            polygon.uv_in_texels = false;
            polygon.corners = piece;
            std::reverse(piece.begin(), piece.end());
            std::for_each(piece.begin(), piece.end(),
                          [](Corner& corner) { corner.normal = -corner.normal; });
        }
    }
}

std::vector<Plane> ModelMaker::distinct_planes(const MapBrush& brush,
                                               std::vector<const MapFace*>& faces) {
    std::vector<Plane> planes;
    for (const MapFace& face : brush.faces) {
        warn_of_texture(face);
        const std::optional<Plane> plane =
            plane_through(face.points[0], face.points[1], face.points[2]);
        if (!plane) {
            warn(face.line, "skipped a face whose three points are in line");
        } else if (std::any_of(planes.begin(), planes.end(),
                               [&](const Plane& other) { return same_plane(other, *plane); })) {
            warn(brush.line, "skipped a face that repeats another plane of its brush");
        } else {
            planes.push_back(*plane);
            faces.push_back(&face);
        }
    }
    return planes;
}

Polygon ModelMaker::style_of(const MapFace& face, Contents contents, bool ladder) {
    const auto [texture, is_new] =
        textures_.try_emplace(face.texture, static_cast<std::uint32_t>(textures_.size()));
    if (is_new && with_render_data_) {
        map_.render_data.textures.push_back({face.texture});
    }
    return {.kind = surface_kind_of(face, contents, map_.dialect),
            .paint = paint_of(face.texture),
            .surface = {is_slick(face, map_.dialect), ladder},
            .texture = texture->second};
}

void ModelMaker::warn_of_texture(const MapFace& face) {
    if (face.is_faulty) {
        warn(face.line,
             "the name or numbers of this texture are faulty, so it may be drawn wrongly");
    }
    if (is_unknown_common(face.texture, map_.dialect) && unknown_.insert(face.texture).second) {
        warn(face.line,
             in_quotes(face.texture) + " is not a shader that we know, so it is taken to be solid");
    }
}

void ModelMaker::warn(std::size_t line, std::string message) {
    map_.models.back().warnings.push_back({line, std::move(message)});
}

}  // namespace strafelab
