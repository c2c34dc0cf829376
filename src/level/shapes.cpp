#include "level/shapes.hpp"

#include "base/text.hpp"
#include "collision/brush.hpp"
#include "collision/contents.hpp"
#include "collision/mesh.hpp"
#include "level/mesh_solids.hpp"

#include <algorithm>
#include <cassert>

namespace strafelab {
namespace {

bool is_volume(Role role) {
    return role == Role::volume || role == Role::ladder;
}

bool is_liquid_look(SurfaceKind kind) {
    return kind == SurfaceKind::water || kind == SurfaceKind::slime || kind == SurfaceKind::lava ||
           kind == SurfaceKind::portal;
}

Contents contents_as(Role role, Contents own, bool liquids_are_solid) {
    if (is_volume(role) || (liquids_are_solid && is_liquid(own))) {
        return Contents::solid;
    }
    return role == Role::liquid && !is_liquid(own) && own != Contents::empty ? Contents::water
                                                                             : own;
}

SurfaceKind look_as(Role role, SurfaceKind own, bool liquids_are_solid) {
    if (is_volume(role)) {
        return SurfaceKind::trigger;
    }
    if (own == SurfaceKind::none ||
        (own == SurfaceKind::clip && (role == Role::scenery || role == Role::liquid))) {
        return SurfaceKind::none;
    }
    if (is_liquid_look(own)) {
        return liquids_are_solid ? SurfaceKind::solid : own;
    }
    return role == Role::liquid ? SurfaceKind::water : own;
}

/// Only a brush can hold a liquid, so each piece must be convex.
void add_liquid_object(Shape& shape, const TrianglePoints& object, std::size_t line,
                       std::vector<MapWarning>& warnings) {
    for (const TrianglePoints& piece : connected_pieces(object)) {
        std::optional<Brush> brush = convex_brush(piece);
        if (!brush) {
            brush = enclosing_brush(piece);
            warnings.push_back(
                {line, brush ? "this water is not a simple closed convex shape, so it also fills "
                               "the space around that; build it from convex pieces"
                             : "this water is flat, so it is only drawn; give it depth"});
        }
        if (brush) {
            shape.solids.push_back({with_contents(*brush, Contents::water)});
        }
    }
}

void add_obstacle_object(Shape& shape, const TrianglePoints& object) {
    for (const TrianglePoints& piece : connected_pieces(object)) {
        // A room, such as the cabin of a lift, must stay hollow.
        if (const std::optional<Brush> brush =
                faces_inward(piece) ? std::nullopt : convex_brush(piece)) {
            shape.solids.push_back({*brush});
        } else {
            shape.triangles.insert(shape.triangles.end(), piece.begin(), piece.end());
        }
    }
}

/// The shape of an entity in a mesh file, without its polygons. It is empty for any other.
Shape shape_of_objects(MapModel& model, std::size_t line, Role role) {
    Shape shape{.bounds = bounds_of_objects(model.objects)};
    if (role == Role::volume && !model.objects.empty()) {
        shape.solids.push_back({thick_box(shape.bounds)});
    }
    for (const TrianglePoints& object : model.objects) {
        if (role == Role::world) {
            shape.triangles.insert(shape.triangles.end(), object.begin(), object.end());
        } else if (role == Role::obstacle) {
            add_obstacle_object(shape, object);
        } else if (role == Role::liquid) {
            add_liquid_object(shape, object, line, model.warnings);
        } else if (role == Role::ladder) {
            shape.solids.push_back(
                {enclosing_brush(object).value_or(thick_box(bounds_of_points(object)))});
        }
    }
    for (const Solid& solid : shape.solids) {
        shape.bounds = united(shape.bounds, bounds_of(solid.brush));
    }
    return shape;
}

bool is_buried_liquid(const Polygon& polygon, const World& world) {
    if (!is_liquid_look(polygon.kind)) {
        return false;
    }
    glm::vec3 middle{0.0F};
    for (const Corner& corner : polygon.corners) {
        middle += corner.position / static_cast<float>(polygon.corners.size());
    }
    const glm::vec3 normal = polygon.corners.front().normal;
    const auto beyond = [&](glm::vec3 point) {
        return world.contents(point + 0.5F * normal, Margin::quake);
    };
    // A pool's top may run under walls and islands; only more liquid hides all of it.
    const bool is_top = normal.z > 0.7F;
    const auto covered = [&](glm::vec3 point) {
        return is_top ? is_liquid(beyond(point)) : beyond(point) != Contents::empty;
    };
    return covered(middle) &&
           std::all_of(polygon.corners.begin(), polygon.corners.end(), [&](const Corner& corner) {
               return beyond(glm::mix(middle, corner.position, 0.8F)) != Contents::empty;
           });
}

}  // namespace

Role role_of(std::string_view classname) {
    if (contains(classname, "illusionary")) {
        return Role::scenery;
    }
    if (classname == "func_water" || classname == "water") {
        return Role::liquid;
    }
    const bool merged = classname == "worldspawn" || classname == "func_group" ||
                        classname.starts_with("func_detail");
    return merged ? Role::world : Role::obstacle;
}

std::vector<Brush> Shape::brushes() const {
    std::vector<Brush> brushes;
    brushes.reserve(solids.size());
    for (const Solid& solid : solids) {
        brushes.push_back(solid.brush);
    }
    return brushes;
}

void Shape::move(glm::vec3 offset) {
    bounds = moved(bounds, offset);
    for (Solid& solid : solids) {
        solid.brush = moved(solid.brush, offset);
    }
    for (Hulls& model : hulls) {
        model.move(offset);
    }
    for (glm::vec3& point : triangles) {
        point += offset;
    }
    for (Polygon& polygon : polygons) {
        for (Corner& corner : polygon.corners) {
            corner.position += offset;
        }
    }
}

Shape shape_of(MapData& map, const MapEntity& entity, Role role) {
    assert(entity.model);
    const std::size_t model = entity.model.value_or(0);
    const bool liquids_are_solid = role == Role::obstacle && (map.dialect == Dialect::quake ||
                                                              map.dialect == Dialect::half_life);
    const bool has_marks = !is_volume(role);
    Shape shape = shape_of_objects(map.models[model], entity.line, role);
    shape.meshes = map.models[model].meshes;
    for (const Mesh& mesh : shape.meshes) {
        shape.bounds = united(shape.bounds, detail::MeshSet::bounds_of(mesh));
    }
    for (const Solid& solid : map.models[model].solids) {
        const Contents contents = contents_as(role, contents_of(solid.brush), liquids_are_solid);
        if (contents == Contents::empty) {
            continue;
        }
        shape.bounds = united(shape.bounds, bounds_of(solid.brush));
        if (role != Role::scenery) {
            const Brush brush = with_contents(solid.brush, contents);
            shape.solids.push_back(has_marks ? Solid{brush, solid.current}
                                             : Solid{without_marks(brush)});
        }
    }
    if (const std::optional<Hulls>& hulls = map.models[model].hulls;
        hulls && (role == Role::world || role == Role::obstacle)) {
        shape.hulls = {*hulls};
        shape.bounds = is_empty(shape.bounds) ? hulls->bounds : shape.bounds;
        for (Solid& solid : shape.solids) {
            solid.brush = as_stand_in(solid.brush);
        }
    }
    if (!map.render_data.models.empty()) {
        shape.polygons = std::move(map.render_data.models[model]);
    }
    for (Polygon& polygon : shape.polygons) {
        polygon.kind = look_as(role, polygon.kind, liquids_are_solid);
        polygon.surface = has_marks && role != Role::scenery ? polygon.surface : Surface{};
    }
    std::erase_if(shape.polygons, [](const Polygon& polygon) {
        return polygon.kind == SurfaceKind::none && polygon.surface == Surface{};
    });
    return shape;
}

void drop_buried_liquid_sides(Level& level) {
    std::erase_if(level.sides, [&level](const Side& side) {
        return side.body == 0 && is_buried_liquid(side.polygon, level.still());
    });
}

}  // namespace strafelab
