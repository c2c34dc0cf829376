#include "map/shapes.hpp"

#include "collision/brush.hpp"
#include "collision/contents.hpp"
#include "map/materials.hpp"
#include "map/patch.hpp"

#include <algorithm>
#include <iterator>

namespace strafelab {
namespace {

class ShapeBuilder {
public:
    ShapeBuilder(Role role, Purpose purpose, Level& level)
        : role_(role), purpose_(purpose), level_(level) {}

    void add(const MapBrush& brush) {
        std::vector<const MapFace*> faces;
        const Polyhedron solid = intersect(distinct_planes(brush, faces));
        if (solid.flaw != Polyhedron::Flaw::none) {
            warn(brush.line, solid.flaw == Polyhedron::Flaw::open
                                 ? "skipped an open brush: its faces do not enclose it"
                                 : "skipped a brush with no volume");
            return;
        }
        const Contents contents = contents_for(brush.faces);
        add_solid(solid, contents);
        for (const Facet& facet : solid.facets) {
            const MapFace& face = *faces[facet.source];
            if (const std::optional<Look> look = look_for(face, contents)) {
                Polygon& surface = add_surface({}, *look, face);
                for (const glm::dvec3& corner : facet.corners) {
                    surface.corners.push_back({corner, facet.plane.normal});
                }
            }
        }
    }

    void add(const MapPatch& patch) {
        const MapFace face{patch.line, {}, patch.texture, {}};
        const Contents contents = contents_for({&face, 1});
        const std::optional<Look> look = look_for(face, contents);
        for (std::vector<Corner>& piece : flatten(patch)) {
            const Polyhedron solid = thin_solid(piece);
            if (solid.flaw == Polyhedron::Flaw::none) {
                add_solid(solid, is_liquid(contents) ? Contents::empty : contents);
            }
            if (look) {
                // A patch has no inside, so it is seen from both sides.
                add_surface(piece, *look, face);
                std::reverse(piece.begin(), piece.end());
                std::for_each(piece.begin(), piece.end(),
                              [](Corner& corner) { corner.normal = -corner.normal; });
                add_surface(piece, *look, face);
            }
        }
    }

    Shapes take() { return std::move(shapes_); }

private:
    void warn(std::size_t line, const char* message) { level_.warnings.push_back({line, message}); }

    std::vector<Plane> distinct_planes(const MapBrush& brush, std::vector<const MapFace*>& faces) {
        std::vector<Plane> planes;
        for (const MapFace& face : brush.faces) {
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

    [[nodiscard]] Contents contents_for(std::span<const MapFace> faces) const {
        const Contents contents = contents_of(faces, level_.dialect);
        switch (role_) {
        case Role::obstacle:
            return level_.dialect == Dialect::quake && is_liquid(contents) ? Contents::solid
                                                                           : contents;
        case Role::liquid:
            return is_liquid(contents) || contents == Contents::empty ? contents : Contents::water;
        case Role::volume:
            return faces.front().texture.ends_with("origin") ? Contents::empty : Contents::solid;
        case Role::world:
        case Role::scenery:
            break;
        }
        return contents;
    }

    [[nodiscard]] std::optional<Look> look_for(const MapFace& face, Contents contents) const {
        if (purpose_ != Purpose::draw || (role_ == Role::scenery && contents == Contents::clip)) {
            return std::nullopt;
        }
        return role_ == Role::volume ? Look::trigger : look_of(face, contents, level_.dialect);
    }

    void add_solid(const Polyhedron& solid, Contents contents) {
        if (contents != Contents::empty && role_ != Role::scenery) {
            shapes_.brushes.push_back(make_brush(solid, contents));
            shapes_.bounds = united(shapes_.bounds, bounds_of(shapes_.brushes.back()));
        }
    }

    Polygon& add_surface(std::vector<Corner> corners, Look look, const MapFace& face) {
        return shapes_.surfaces.emplace_back(
            Polygon{std::move(corners), look, paint_of(face.texture), std::nullopt});
    }

    Role role_;
    Purpose purpose_;
    Level& level_;
    Shapes shapes_;
};

bool is_buried_liquid(const Polygon& surface, const World& world) {
    if (surface.look < Look::water || surface.look > Look::portal) {
        return false;
    }
    glm::vec3 middle{0.0F};
    for (const Corner& corner : surface.corners) {
        middle += corner.position / static_cast<float>(surface.corners.size());
    }
    const glm::vec3 normal = surface.corners.front().normal;
    const auto beyond = [&](glm::vec3 point) {
        return world.contents(point + 0.5F * normal, Margin::quake);
    };
    // A pool's top may run under walls and islands; only more liquid hides all of it.
    const bool is_top = normal.z > 0.7F;
    const auto covered = [&](glm::vec3 point) {
        return is_top ? is_liquid(beyond(point)) : beyond(point) != Contents::empty;
    };
    return covered(middle) &&
           std::all_of(surface.corners.begin(), surface.corners.end(), [&](const Corner& corner) {
               return beyond(glm::mix(middle, corner.position, 0.8F)) != Contents::empty;
           });
}

}  // namespace

void Shapes::append(Shapes other) {
    std::move(other.brushes.begin(), other.brushes.end(), std::back_inserter(brushes));
    std::move(other.surfaces.begin(), other.surfaces.end(), std::back_inserter(surfaces));
    bounds = united(bounds, other.bounds);
}

Shapes shapes_of(const MapEntity& entity, Role role, Purpose purpose, Level& level) {
    ShapeBuilder builder{role, purpose, level};
    for (const MapBrush& brush : entity.brushes) {
        builder.add(brush);
    }
    for (const MapPatch& patch : entity.patches) {
        builder.add(patch);
    }
    return builder.take();
}

void shift(MapEntity& entity, glm::dvec3 offset) {
    for (MapBrush& brush : entity.brushes) {
        for (MapFace& face : brush.faces) {
            face.points = {face.points[0] + offset, face.points[1] + offset,
                           face.points[2] + offset};
        }
    }
    for (MapPatch& patch : entity.patches) {
        std::for_each(patch.points.begin(), patch.points.end(),
                      [offset](glm::dvec3& point) { point += offset; });
    }
}

void drop_buried_liquid_faces(Level& level) {
    std::erase_if(level.surfaces, [&level](const Polygon& surface) {
        return is_buried_liquid(surface, level.world);
    });
}

}  // namespace strafelab
