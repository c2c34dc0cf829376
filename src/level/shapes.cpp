#include "level/shapes.hpp"

#include "base/text.hpp"
#include "collision/brush.hpp"
#include "collision/contents.hpp"

#include <algorithm>

namespace strafelab {
namespace {

bool is_liquid_look(SurfaceKind kind) {
    return kind == SurfaceKind::water || kind == SurfaceKind::slime || kind == SurfaceKind::lava ||
           kind == SurfaceKind::portal;
}

Contents contents_as(Role role, Contents own, bool liquids_are_solid) {
    if (role == Role::volume || (liquids_are_solid && is_liquid(own))) {
        return Contents::solid;
    }
    return role == Role::liquid && !is_liquid(own) && own != Contents::empty ? Contents::water
                                                                             : own;
}

SurfaceKind look_as(Role role, SurfaceKind own, bool liquids_are_solid) {
    if (role == Role::volume) {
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
    for (Polygon& polygon : polygons) {
        for (Corner& corner : polygon.corners) {
            corner.position += offset;
        }
    }
}

Shape shape_of(MapData& map, std::size_t model, Role role) {
    const bool liquids_are_solid = role == Role::obstacle && (map.dialect == Dialect::quake ||
                                                              map.dialect == Dialect::half_life);
    const bool has_marks = role != Role::volume;
    Shape shape;
    shape.meshes = map.models[model].meshes;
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
