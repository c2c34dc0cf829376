#include "formats/mesh/gltf_shapes.hpp"

#include "base/maths.hpp"

namespace strafelab {
namespace {

constexpr const char* shape_extension = "OMI_physics_shape";
constexpr const char* body_extension = "OMI_physics_body";

/// Adds a circle around the y axis.
void add_ring(std::vector<glm::dvec3>& points, double radius, double y) {
    for (int degrees = 0; degrees < 360; degrees += 15) {
        const SinCos way = sin_cos(static_cast<float>(degrees));
        points.emplace_back(radius * double{way.cos}, y, radius * double{way.sin});
    }
}

/// Adds half a ball around (0, `y`, 0). `side` is 1 for the upper half, and -1 for the lower.
void add_dome(std::vector<glm::dvec3>& points, double radius, double y, double side) {
    for (int degrees = 0; degrees <= 90; degrees += 15) {
        const SinCos way = sin_cos(static_cast<float>(degrees));
        add_ring(points, radius * double{way.cos}, y + side * radius * double{way.sin});
    }
}

/// Points whose convex hull is the shape. None for a type that is not known.
std::vector<glm::dvec3> points_of_shape(std::string_view type, const GltfObject& sizes) {
    const double radius = sizes.number("radius", 0.5);
    const double top = sizes.number("radiusTop", radius);
    const double bottom = sizes.number("radiusBottom", radius);
    std::vector<glm::dvec3> points;
    if (type == "box") {
        const std::vector<double> size = sizes.numbers("size", {1.0, 1.0, 1.0});
        for (int corner = 0; corner < 8; ++corner) {
            points.push_back((glm::dvec3{corner % 2, corner / 2 % 2, corner / 4} - 0.5) *
                             glm::dvec3{size[0], size[1], size[2]});
        }
    } else if (type == "cylinder") {
        add_ring(points, top, sizes.number("height", 2.0) / 2.0);
        add_ring(points, bottom, -sizes.number("height", 2.0) / 2.0);
    } else if (type == "sphere" || type == "capsule") {
        // With one `radius`, as Godot writes it, a capsule's height includes its caps.
        const double shaft = sizes.has("radius") ? sizes.number("height", 2.0) - 2.0 * radius
                                                 : sizes.number("height", 1.0);
        const double half = type == "sphere" ? 0.0 : std::max(shaft, 0.0) / 2.0;
        add_dome(points, top, half, 1.0);
        add_dome(points, bottom, -half, -1.0);
    }
    return points;
}

}  // namespace

bool is_trigger_body(const GltfObject& node) {
    return node.extension(body_extension).text("type") == "trigger";
}

void add_collision_shape(const GltfObject& node, const glm::dmat4& transform, GltfFile& file,
                         GltfMeshes& meshes, Import& import) {
    const GltfObject body = node.extension(body_extension);
    const GltfObject collider =
        body.has("collider") ? body.object("collider") : node.extension(shape_extension);
    if (body.has("trigger")) {
        import.leave_out("trigger shapes");
    }
    if (!collider.has("shape") || collider.number("shape", 0.0) == -1.0) {
        return;
    }
    const GltfObject shape =
        file.root().extension(shape_extension).item("shapes", collider.whole("shape"), "shape");
    const std::string type{shape.text("type")};
    const GltfObject sizes = shape.has(type.c_str()) ? shape.object(type.c_str()) : shape;
    import.begin_part(node.text("name"),
                      {.is_drawn = false, .is_convex = type == "convex", .is_collider = true});
    if (type == "convex" || type == "trimesh") {
        meshes.add(sizes.whole("mesh"), transform);
        return;
    }
    std::vector<glm::dvec3> points = points_of_shape(type, sizes);
    if (points.empty()) {
        import.leave_out("collision shapes of an unknown type");
    }
    for (glm::dvec3& point : points) {
        point = transform * glm::dvec4{point, 1.0};
    }
    import.add_hull(points);
}

}  // namespace strafelab
